import uvicorn

from genewire.lifeline import end_with_parent
from genewire.settings import Settings
from genewire_backend.app import create_app

if __name__ == "__main__":
    end_with_parent()
    settings = Settings()
    # Addresses hold tokens and share links, so there is no access log.
    uvicorn.run(
        create_app(settings),
        host=settings.host,
        port=settings.port,
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=1,
    )
