from pathlib import Path
from typing import Annotated

import typer

from genewire.cli.arguments import DataDir, check_outputs
from genewire.cli.processes import open_store
from genewire.errors import OptionError, count, size, some

Backup = Annotated[Path, typer.Argument(metavar="FILE", help="The backup, a zip file.")]


def backup(file: Backup, data_dir: DataDir = None) -> None:
    """Save every member, data set, run and share link in one file. The server may keep running."""
    from genewire.store.backup import write_backup

    check_outputs([file], [])
    if file.exists() and file.suffix != ".zip":
        raise OptionError(f"{file} exists, and is no backup. Choose a name that ends in .zip.")
    datasets, runs = write_backup(open_store(data_dir), file)
    print(
        f"Saved {count(datasets, 'data set')} and {count(runs, 'run')} in {file} "
        f"({size(file.stat().st_size)})."
    )


def restore(
    file: Backup,
    member: Annotated[
        str | None, typer.Option(metavar="NAME", help="Give everything to this member.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Add what a backup holds to a server, new or in use. Nothing that is there changes."""
    from genewire.store.restore import restore_backup
    from genewire.store.setup import note_where_tables_are

    store = open_store(data_dir, create=True)
    datasets, runs, links, shut_out = restore_backup(
        store, file, store.members.named(member).id if member else None
    )
    note_where_tables_are(store.settings)
    print(f"Restored {count(datasets, 'data set')} and {count(runs, 'run')} that were not there.")
    if links:
        print(f"Left out {count(links, 'share link')}, which may have been revoked. Share anew.")
    if shut_out:
        print(f'These members need "genewire members renew" to sign in: {some(shut_out, 100)}.')
