from genewire.lifeline import end_with_parent, wait_for_release
from genewire.loading import loading

if __name__ == "__main__":
    with loading():
        import uvicorn

        from genewire.logs import start_logging
        from genewire.settings import Settings
        from genewire_backend.app import create_app

        settings = Settings()
        start_logging(settings)
        app = create_app(settings)
    wait_for_release()
    end_with_parent()
    # Addresses hold tokens and share links, so requests are logged by route instead.
    uvicorn.run(
        app,
        host=settings.host,
        port=settings.port,
        log_config=None,
        ws="none",
        timeout_keep_alive=75,
        access_log=False,
        timeout_graceful_shutdown=1,
    )
