"""The options are those of libpq's manual, "Parameter Key Words"."""

import os
import socket
import subprocess
from urllib.parse import parse_qsl, urlsplit

import certifi
import pytest

from cliffhanger.server import CannotRun
from cliffhanger.server.preparation import open_database, prepare_database
from cliffhanger.settings import Settings
from cliffhanger.store.postgres_url import read_postgres_url
from tests.support.pgbouncer import running_pgbouncer


@pytest.fixture(autouse=True)
def _no_defaults(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))


async def answer(url, query="SELECT 1"):
    async with open_database(url) as database, database.reading() as connection:
        return (await connection.exec_driver_sql(query)).scalar()


async def refusal_of(url):
    """What a start says."""
    with pytest.raises(CannotRun) as refusal:
        await prepare_database(Settings(database_url=url))
    return str(refusal.value)


def passed_on(url):
    return dict(parse_qsl(urlsplit(read_postgres_url(url).dsn).query))


@pytest.mark.parametrize(
    "options",
    [
        "connect_timeout=10&keepalives=0&gssencmode=disable&channel_binding=prefer&client_encoding=UTF8",
        "gssencmode=prefer&sslcompression=0&sslsni=1&sslcertmode=allow&load_balance_hosts=disable&replication=false",
        "fallback_application_name=club&target_session_attrs=read-write&requiressl=0&gssdelegation=0&sslcrl=&",
        "ssl=true&connect_timeout=0&min_protocol_version=3.0",
    ],
)
async def test_options_that_are_honoured_connect_without_a_word(postgres, capsys, options):
    assert await answer(f"{postgres.url('postgres')}&{options}") == 1
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "option",
    [
        "channel_binding=require",
        "gssencmode=require",
        "require_auth=scram-sha-256",
        "requirepeer=postgres",
        "sslcrldir=revoked",
        "sslcertmode=require",
        "sslsni=0",
        "keepalives=1",
        "tcp_user_timeout=5000",
        "client_encoding=LATIN1",
        "oauth_client_secret=hunter2",
    ],
)
async def test_an_option_that_the_driver_lacks_gets_one_line(postgres, capsys, option):
    assert await answer(f"{postgres.url('postgres')}&{option}", "SELECT '🚀'") == "🚀"
    [line] = [line for line in capsys.readouterr().err.splitlines() if "Mozilla" not in line]
    assert option.partition("=")[0] in line
    assert "Instead" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("options", "setting", "value"),
    [
        ("", "application_name", "cliffhanger"),
        ("application_name=a+b&fallback_application_name=c", "application_name", "a+b"),
        ("options=-c%20work_mem%3D7MB", "work_mem", "7MB"),
        ("options=-c+work_mem%3D7MB", "work_mem", "7MB"),
        ("work_mem=7MB", "work_mem", "7MB"),
    ],
)
async def test_settings_reach_the_server(postgres, options, setting, value):
    assert await answer(f"{postgres.url('postgres')}&{options}", f"SHOW {setting}") == value


async def test_options_outrank_the_address_and_a_password_may_hold_what_psql_allows(postgres):
    url = f"postgres://nobody:a?b#c[d@%2Fabsent:5432/absent?host={postgres.folder}&user=postgres&dbname=postgres"
    assert await answer(url, "SELECT current_user || ' ' || current_database()") == "postgres postgres"
    assert passed_on(url)["password"] == "a?b#c[d"


@pytest.mark.parametrize(
    ("url", "host", "port"),
    [
        ("postgresql://me:p%40ss@[2001:db8::1]:1,b.example/club", "[2001:db8::1],b.example", "1,5432"),
        ("postgresql://%2Frun%2Fpostgresql:6432", "/run/postgresql", "6432"),
        ("postgresql://db.example/club?port=6432", "db.example", "6432"),
        ("postgresql://db.example:6432/club?hostaddr=2001:db8::1", "[2001:db8::1]", "6432"),
        ("postgresql://[2001:db8::1],b.example:1/club?port=2", "[2001:db8::1],b.example", "2"),
    ],
)
def test_a_host_and_its_port_may_be_given_apart(url, host, port):
    assert (passed_on(url)["host"], passed_on(url)["port"]) == (host, port)


def test_a_demand_in_the_environment_or_a_service_file_is_not_overlooked(monkeypatch, tmp_path):
    (tmp_path / ".pg_service.conf").write_text("[club]\nsslmode=require\nchannel_binding=require\n")
    assert passed_on("postgresql://?service=club")["sslmode"] == "verify-full"
    with monkeypatch.context() as environment:
        environment.setenv("PGSERVICE", "club")
        assert passed_on("postgresql://").items() >= {("service", "club"), ("sslmode", "verify-full")}
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    assert passed_on("postgresql://db.example/club")["sslmode"] == "verify-full"
    assert "sslmode" not in passed_on("postgresql://db.example/club?channel_binding=disable")


def test_a_system_with_no_file_of_authorities_uses_mozillas_and_says_so(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "absent"))
    url = "postgresql://db.example/club?sslrootcert=system"
    assert passed_on(url)["sslrootcert"] == certifi.where()
    assert "Mozilla" in read_postgres_url(url).notices[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("channel_binding=required", "channel_binding must be one of"),
        ("sslmode=on", "sslmode must be one of"),
        ("connect_timeout=soon", "whole number"),
        ("sslrootcert=system&sslmode=require", "needs sslmode=verify-full"),
        ("sslmode=verify-full", "needs sslrootcert"),
        ("sslmode=verify-ca&sslrootcert=absent.pem", "needs sslrootcert"),
        ("password=x&hunter2", "name=value"),
        ("chanel_binding=require", "chanel_binding"),
    ],
)
async def test_a_bad_option_is_named(postgres, options, cause):
    line = await refusal_of(f"{postgres.url('postgres')}&{options}")
    assert cause in line
    assert "hunter2" not in line


@pytest.fixture(scope="module")
def tls_server(postgres):
    """The port of a server on loopback, and its self-signed certificate, which is for 127.0.0.1."""
    key, certificate = postgres.folder / "tls.key", postgres.folder / "tls.pem"
    request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=club"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), "-addext", "subjectAltName=IP:127.0.0.1", *files], check=True)
    key.chmod(0o644)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    tls = {"client_tls_sslmode": "require", "client_tls_key_file": key, "client_tls_cert_file": certificate}
    with running_pgbouncer(postgres, listen_addr="127.0.0.1", listen_port=port, **tls):
        yield port, certificate


@pytest.mark.parametrize("options", ["sslrootcert=system", "sslmode=require&channel_binding=require"])
async def test_a_demand_for_a_true_server_checks_its_certificate(tls_server, monkeypatch, options):
    port, certificate = tls_server
    url = f"postgresql://postgres@127.0.0.1:{port}/postgres"
    assert await answer(f"{url}?sslmode=require") == 1
    assert "certificate is not trusted" in await refusal_of(f"{url}?{options}")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert await answer(f"{url}?{options}") == 1
    # The same address, under a name that the certificate does not have.
    assert "mismatch" in await refusal_of(f"{url.replace('127.0.0.1', '127.1')}?{options}")
