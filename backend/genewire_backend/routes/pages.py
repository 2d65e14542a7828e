"""The built frontend, and the link that trades the token for a cookie."""

from pathlib import Path

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse

from genewire_backend.access import matches, session_cookie
from genewire_backend.dependencies import StoreDep

router = APIRouter(include_in_schema=False)
_STATIC = Path(__file__).parents[1] / "static"
_YEAR = 365 * 24 * 3600


@router.get("/login")
def log_in(request: Request, store: StoreDep, token: str = "") -> RedirectResponse:
    if not matches(token.strip(), store.settings.token):
        return RedirectResponse("/?refused", 303)
    response = RedirectResponse("/", 303)
    name, value = session_cookie(token.strip())
    response.set_cookie(
        name, value, _YEAR, httponly=True, samesite="lax", secure=request.url.scheme == "https"
    )
    return response


@router.get("/assets/{name}")
def asset(name: str) -> FileResponse:
    for path in (_STATIC / "assets").iterdir():
        if path.name == name:
            return FileResponse(path, headers={"Cache-Control": f"max-age={_YEAR}, immutable"})
    raise HTTPException(404, "There is no such file. Reload the page.")


@router.get("/")
@router.get("/datasets/{id}")
@router.get("/runs/{id}")
@router.get("/s/{id}")
def page() -> HTMLResponse:
    return HTMLResponse((_STATIC / "index.html").read_text().replace('"./assets/', '"/assets/'))
