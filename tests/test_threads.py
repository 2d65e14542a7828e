from concurrent.futures import ThreadPoolExecutor

from threadpoolctl import threadpool_info

from genewire.threads import single_threaded


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def limited():
    with single_threaded():
        return blas_threads()


def test_the_limit_holds_on_a_thread_after_another_has_set_it():
    assert limited() == {1}
    before = blas_threads()
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(limited).result() == {1}
    assert blas_threads() == before
