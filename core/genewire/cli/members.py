from typing import TYPE_CHECKING, Annotated

import typer

from genewire.cli.arguments import DataDir
from genewire.cli.processes import open_store
from genewire.errors import OptionError, size

if TYPE_CHECKING:
    from genewire.store import Store
    from genewire.store.members import Member

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Who may use the server.")
Name = Annotated[str, typer.Argument(metavar="NAME")]
Jobs = Annotated[
    int | None, typer.Option(min=0, max=10**6, help="The most runs queued or running at once.")
]
Storage = Annotated[str | None, typer.Option(help="The most to keep, such as 50GB.")]


@app.command()
def invite(
    name: Name, jobs: Jobs = None, storage: Storage = None, data_dir: DataDir = None
) -> None:
    """Add a member, and print the link that signs them in."""
    store = open_store(data_dir)
    _print_link(store, store.members.invite(name, **_limits(jobs, storage))[1])


@app.command("list")
def list_members(data_dir: DataDir = None) -> None:
    """Print each member's runs and storage, with their limits."""
    store = open_store(data_dir)
    _print_usage(store, store.members.all())


@app.command()
def limit(name: Name, jobs: Jobs = None, storage: Storage = None, data_dir: DataDir = None) -> None:
    """Change a member's limits."""
    limits = _limits(jobs, storage)
    if not limits:
        raise OptionError("There is nothing to change. Give --jobs, --storage or both.")
    store = open_store(data_dir)
    _print_usage(store, [store.members.set_limits(store.members.named(name).id, **limits)])


@app.command()
def renew(name: Name, data_dir: DataDir = None) -> None:
    """Print a new link for a member. The old one stops working, and their browsers sign out."""
    store = open_store(data_dir)
    _print_link(store, store.members.renew(store.members.named(name).id))


@app.command()
def remove(
    name: Name,
    delete_data: Annotated[
        bool, typer.Option("--delete-data", help="Delete their data sets and runs too.")
    ] = False,
    data_dir: DataDir = None,
) -> None:
    """Shut a member out and revoke their share links. Their data passes to the owner."""
    store = open_store(data_dir)
    store.remove_member(store.members.named(name).id, delete_data=delete_data)
    print(f"{name} is removed. Their data {'is deleted' if delete_data else 'is now yours'}.")


def _limits(jobs: int | None, storage: str | None) -> dict[str, int]:
    from pydantic import TypeAdapter

    from genewire.settings import Size

    limits = {} if jobs is None else {"max_jobs": jobs}
    if storage is not None:
        try:
            limits["max_bytes"] = min(TypeAdapter(Size).validate_python(storage), 2**53)
        except ValueError:
            raise OptionError(f"--storage {storage} is not a size. Write it like 50GB.") from None
    return limits


def _print_usage(store: "Store", members: list["Member"]) -> None:
    print("name\tactive runs\tstorage")
    for member in members:
        active, stored, max_jobs, max_bytes = store.quotas.usage(member.id)
        print(f"{member.name}\t{active} of {max_jobs}\t{size(stored)} of {size(max_bytes or 0)}")


def _print_link(store: "Store", token: str) -> None:
    from genewire.store.setup import known_address

    print(f"{known_address(store.settings)}/login?token={token}")
