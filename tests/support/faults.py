"""What can go wrong in the middle of a job. Each touches only processes that the set-up started."""

import random
from contextlib import suppress

import psutil


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def worker(server):
    kill(random.sample(server.children("worker"), 1))


def runners(server):
    """What the system does to the processes that fit, when memory runs out."""
    templates = [child for worker in server.children("worker") for child in worker.children()]
    kill([runner for template in templates for runner in template.children()])


def api(server):
    kill(server.children("backend"))


def everything(server):
    services = [getattr(server, name) for name in ("redis", "postgres") if hasattr(server, name)]
    kill(server.family())
    server.stop()
    for service in services:
        service.crash()
    for service in services:
        service.start()
    server.start()


def redis(server):
    server.redis.crash()
    server.redis.start()


def postgres(server):
    server.postgres.crash()
    server.postgres.start()


FAULTS = {
    "embedded": [worker, runners, api, everything],
    "redis": [worker, runners, api, everything, redis, postgres],
}
