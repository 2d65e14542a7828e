"""The built frontend, and the link that trades the token for a cookie."""

from pathlib import Path
from urllib.parse import urlsplit

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse

from genewire.store.members import session_of
from genewire_backend.access import cookie_name, member_with
from genewire_backend.dependencies import StoreDep

router = APIRouter(include_in_schema=False)
_STATIC = Path(__file__).parents[1] / "static"
_YEAR = 365 * 24 * 3600


@router.get("/login")
def log_in(request: Request, store: StoreDep, token: str = "") -> RedirectResponse:
    session = session_of(token.strip())
    if not member_with(session, store):
        return RedirectResponse("./?refused", 303)
    # Relative, and with no path of its own, so that both follow a proxy's sub-path.
    response = RedirectResponse("./", 303)
    response.set_cookie(
        cookie_name(store),
        session,
        _YEAR,
        path=None,
        httponly=True,
        samesite="lax",
        secure=_is_encrypted(request, store.settings.public_url or ""),
    )
    return response


@router.post("/logout")
def log_out(store: StoreDep) -> RedirectResponse:
    response = RedirectResponse("./", 303)
    response.set_cookie(cookie_name(store), max_age=0, path=None)
    return response


def _is_encrypted(request: Request, public_url: str) -> bool:
    host = request.headers["host"].partition(":")[0]
    public = urlsplit(public_url)
    return "https" in {
        request.url.scheme,
        request.headers.get("x-forwarded-proto"),
        public.scheme if public.hostname == host else None,
    }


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
@router.get("/links")
@router.get("/members")
def page(store: StoreDep) -> HTMLResponse:
    base, html = store.settings.base_path, (_STATIC / "index.html").read_text()
    html = html.replace("<head>", f'<head><meta name="base-path" content="{base}" />')
    return HTMLResponse(html.replace('"./assets/', f'"{base}/assets/'))
