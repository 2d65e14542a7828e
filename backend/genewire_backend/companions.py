"""The files that may come beside a matrix, as fields of a form."""

from typing import Annotated

from fastapi import Depends, UploadFile

from genewire.store.companions import CompanionKind, Upload
from genewire_backend.dependencies import as_upload


def _companions(
    samples: UploadFile | None = None,
    annotation: UploadFile | None = None,
    genes: UploadFile | None = None,
    regulators: UploadFile | None = None,
    genotypes: UploadFile | None = None,
    eqtl: UploadFile | None = None,
    markers: UploadFile | None = None,
) -> dict[CompanionKind, Upload]:
    files: dict[CompanionKind, UploadFile | None] = {
        "samples": samples,
        "annotation": annotation,
        "genes": genes,
        "regulators": regulators,
        "genotypes": genotypes,
        "eqtl": eqtl,
        "markers": markers,
    }
    return {kind: as_upload(file) for kind, file in files.items() if file}


CompanionsDep = Annotated[dict[CompanionKind, Upload], Depends(_companions)]
