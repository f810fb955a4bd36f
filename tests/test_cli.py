import json
import re
import signal
import socket
import sqlite3
from contextlib import closing
from importlib.metadata import version

import httpx
import pytest

from cliffhanger.cli import main
from tests.support.application import ADMIN_TOKEN
from tests.support.forks import forked_command, forked_server
from tests.support.server import run_command, running_server

PRINTED_TOKEN = re.compile(r"shown only this once: (\S+)")


def call(server, method, path, token, **options):
    return httpx.request(
        method, server.url + path, headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=60, **options
    )


def complaint(finished):
    assert (finished.returncode, finished.stdout) == (1, "")
    [line] = finished.stderr.splitlines()
    return line


@pytest.mark.slow
@pytest.mark.database
def test_the_first_start_prints_a_token_once_and_a_reset_replaces_it(empty_database_url):
    with running_server(empty_database_url, "--workers", "2", admin_token=None) as server:
        [first] = PRINTED_TOKEN.findall(server.output())
        assert call(server, "POST", "/v1/clubs", first, json={"name": "Thursday Knights"}).status_code == 201
    assert server.process.returncode == 0

    with forked_server(empty_database_url, admin_token=None) as server:
        assert not PRINTED_TOKEN.search(server.output())
        assert [club["name"] for club in call(server, "GET", "/v1/clubs", first).json()["items"]] == [
            "Thursday Knights"
        ]
        second = forked_command("admin-token", "--reset", database_url=empty_database_url).stdout.strip()
        assert [call(server, "GET", "/v1/clubs", token).status_code for token in (first, second)] == [401, 200]


@pytest.mark.slow
def test_the_log_holds_no_secret_and_ctrl_c_stops_the_server_quietly(tmp_path):
    with running_server(f"sqlite:///{tmp_path}/club.db", log_level="info") as server:
        call(server, "GET", "/v1/clubs/hunter2?ticket=hunter2", ADMIN_TOKEN)
        server.process.send_signal(signal.SIGINT)
        server.process.wait(timeout=30)
        assert not re.search(f"hunter2|{ADMIN_TOKEN}|Traceback", server.output())
        lines = [json.loads(line) for line in server.output().splitlines() if not line.startswith("Serving on")]
        (request,) = [line for line in lines if line.get("route") == "GET /v1/clubs/{club_id}"]
        assert (request["status"], len(request["request_id"])) == (422, 16)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"database_url": "mysql://club:hunter2@localhost/club"}, "CLIFFHANGER_DATABASE_URL"),
        ({"database_url": "postgresql://club:hunter2@/club?host={folder}"}, "Cannot use the database"),
        ({"database_url": "postgresql://club:hunter2/x@localhost/club"}, "percent-encode"),
        ({"database_url": "sqlite:///{folder}"}, "unable to open"),
        ({"database_url": "sqlite:///{folder}/notes.txt"}, "not a database"),
        ({"database_url": "sqlite:///{folder}/notes.txt/club.db"}, "CLIFFHANGER_DATABASE_URL"),
        ({"public_url": "club.example.org"}, "CLIFFHANGER_PUBLIC_URL"),
        ({"public_url": "https://club:hunter2@club.example.org"}, "CLIFFHANGER_PUBLIC_URL"),
        ({"cors_origins": "https://club.example.org/app"}, "CLIFFHANGER_CORS_ORIGINS"),
        ({"admin_token": "hunter2 and a space"}, "CLIFFHANGER_ADMIN_TOKEN"),
    ],
)
def test_a_bad_setting_gets_one_line_with_no_password(tmp_path, settings, cause):
    (tmp_path / "notes.txt").write_text("Bring dice on Thursday.")
    settings = {"database_url": "sqlite:///{folder}/club.db"} | settings
    filled = {name: value.format(folder=tmp_path) for name, value in settings.items()}
    line = complaint(forked_command("serve", "--port", "0", **filled))
    assert cause in line
    assert "hunter2" not in line


@pytest.mark.slow
def test_a_database_that_postgres_does_not_have_gets_one_line(postgres):
    assert "does not exist" in complaint(forked_command("serve", "--port", "0", database_url=postgres.url("absent")))


@pytest.mark.slow
def test_a_port_in_use_gets_one_line_and_the_database_is_not_touched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        line = complaint(forked_command("serve", "--port", port, database_url=f"sqlite:///{tmp_path}/club.db"))
    assert f"port {port}: Address already in use" in line
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_newer_schema_gets_one_line(tmp_path):
    with closing(sqlite3.connect(tmp_path / "club.db")) as connection:
        connection.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    assert "newer" in complaint(forked_command("serve", "--port", "0", database_url=f"sqlite:///{tmp_path}/club.db"))


@pytest.mark.slow
def test_a_token_that_a_setting_would_override_is_not_reset(tmp_path):
    url = f"sqlite:///{tmp_path}/club.db"
    assert "is set" in complaint(forked_command("admin-token", "--reset", database_url=url, admin_token=ADMIN_TOKEN))


@pytest.mark.parametrize(
    "line", ["", "serve --port 65536", "serve --workers 0", "serve --lan --host localhost", "admin-token"]
)
def test_bad_arguments_get_the_usage(line, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(line.split())
    assert capsys.readouterr().err.startswith("usage:")


@pytest.mark.slow
def test_the_version_is_the_packages():
    assert run_command("--version").stdout == f"cliffhanger {version('cliffhanger')}\n"


@pytest.mark.slow
def test_the_openapi_document_is_printed_whatever_the_settings():
    printed = run_command("openapi", database_url="nonsense", public_url="nonsense")
    assert "/readyz" in json.loads(printed.stdout)["paths"]
