"""The commands and settings of docker-compose.yml, run as plain processes on loopback."""

import os
import subprocess
import sys
from contextlib import ExitStack

from tests.support.server import Server
from tests.support.services import Postgres, Redis, compose


class Lab(Server):
    def __init__(self, data_dir, workers=2, **settings):
        super().__init__(data_dir, **settings)
        self.scale = workers

    def __enter__(self):
        with ExitStack() as services:
            self.redis = services.enter_context(Redis())
            self.postgres = services.enter_context(Postgres())
            self.postgres.new_database("genewire")
            super().__enter__()
            self._services = services.pop_all()
        return self

    def __exit__(self, *error):
        with self._services:
            self.stop()

    def environment(self, service="api"):
        ports = {"postgres:5432": self.postgres.port, "redis:6379": self.redis.port}
        given = dict(compose()[service]["environment"])
        for key in given:
            for address, port in ports.items():
                given[key] = given[key].replace(address, f"127.0.0.1:{port}")
        given["GENEWIRE_DATA_DIR"] = str(self.data_dir)
        if service == "api":
            given |= {"GENEWIRE_HOST": "127.0.0.1", "GENEWIRE_PORT": str(self.port)}
            given |= {"GENEWIRE_PUBLIC_URL": self.url}
        settings = {k: v for k, v in self.settings.items() if service == "api" or "TOKEN" not in k}
        return os.environ | given | settings

    def launch(self):
        return [self.run_service(service) for service in ["api", *["worker"] * self.scale]]

    def run_service(self, service):
        command = [sys.executable, "-m", *compose()[service]["command"]]
        return subprocess.Popen(
            command, env=self.environment(service), stdout=self.log, stderr=self.log
        )


SET_UPS = {"embedded": Server, "redis": Lab}
