"""Reading a Postgres URL as libpq, and so `psql`, does.

The address, the query, the service file and the environment become one set of options. asyncpg knows some of them, and
would send the rest to the server as settings, so each of those is honoured here or gets a notice of what stands in.
"""

import os
import re
import ssl
from configparser import ConfigParser
from configparser import Error as UnreadableFile
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, urlencode

import certifi

# Not `urlsplit`, since libpq lets a password hold "?", "#" or a bracket, and an address list several hosts.
_URL = re.compile(
    r"\w+://((?P<user>[^:@/?]*)(:(?P<password>[^@/]*))?@)?(?P<hosts>[^/?]*)(/(?P<dbname>[^?]*))?\??(?P<query>.*)"
)
_VARIABLES = {
    "application_name": "PGAPPNAME",
    "channel_binding": "PGCHANNELBINDING",
    "connect_timeout": "PGCONNECT_TIMEOUT",
    "gssencmode": "PGGSSENCMODE",
    "require_auth": "PGREQUIREAUTH",
    "requirepeer": "PGREQUIREPEER",
    "requiressl": "PGREQUIRESSL",
    "sslcertmode": "PGSSLCERTMODE",
    "sslcrldir": "PGSSLCRLDIR",
    "sslmode": "PGSSLMODE",
    "sslrootcert": "PGSSLROOTCERT",
    "sslsni": "PGSSLSNI",
}
"""The options that the environment or a service file may give too, and that asyncpg would overlook or misread there."""

_CHOICES = {
    "channel_binding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "prefer", "require"),
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
}

_TCP = "the system's TCP settings apply"
_PASSWORD = "the password is used"
_PROTOCOL = "protocol 3.0 is used"
_STAND_INS: dict[str, tuple[tuple[str, ...], str]] = {
    # An option that asyncpg lacks: the values that ask for what it does anyway, and what happens for any other.
    "client_encoding": (("auto", "utf8", "utf-8"), "UTF-8 is used"),
    "gssdelegation": (("0",), "no credentials are delegated"),
    "keepalives": (("0",), _TCP),
    "keepalives_count": (("0",), _TCP),
    "keepalives_idle": (("0",), _TCP),
    "keepalives_interval": (("0",), _TCP),
    "load_balance_hosts": (("disable",), "hosts are tried in order"),
    "max_protocol_version": (("3.0",), _PROTOCOL),
    "min_protocol_version": (("3.0",), _PROTOCOL),
    "oauth_client_id": ((), _PASSWORD),
    "oauth_client_secret": ((), _PASSWORD),
    "oauth_issuer": ((), _PASSWORD),
    "oauth_scope": ((), _PASSWORD),
    "replication": (("0", "false", "no", "off"), "an ordinary connection is made"),
    "requirepeer": ((), "only the permissions of the socket's folder vouch for the server"),
    "scram_client_key": ((), _PASSWORD),
    "scram_server_key": ((), _PASSWORD),
    "sslcertmode": (("allow",), "a client certificate is sent if there is one and the server asks"),
    "sslcompression": (("0",), "nothing is compressed"),
    "sslcrldir": ((), "only the file that sslcrl names is checked for revoked certificates"),
    "sslkeylogfile": ((), "keys are logged only if SSLKEYLOGFILE is set"),
    "sslsni": (("1",), "the host's name is sent"),
    "tcp_user_timeout": (("0",), _TCP),
}


class UnusableUrl(ValueError):
    """The URL names no supported database. The message never repeats the URL, which may hold a password."""


@dataclass(frozen=True)
class PostgresUrl:
    """What a URL asks of the driver."""

    dsn: str = field(repr=False)
    """The URL for `asyncpg.connect`, with everything in its query."""
    connect_timeout: int | None
    """In seconds, if the URL sets a limit."""
    notices: tuple[str, ...]
    """Lines for whoever runs the server, each saying what is used in the place of an option."""


def read_postgres_url(url: str) -> PostgresUrl:
    """Translate a libpq URL for asyncpg, or raise `UnusableUrl`."""
    if (parts := _URL.match(url)) is None:
        raise UnusableUrl("The database URL must begin with postgresql://.")
    given = _parse_address(parts) | _parse_query(parts["query"])
    # asyncpg looks for this variable only after it has read the service file.
    if service := os.environ.get("PGSERVICE"):
        given.setdefault("service", service)
    options = _defaults(given.get("service")) | given
    for name, choices in _CHOICES.items():
        if options.get(name, choices[0]) not in choices:
            raise UnusableUrl(f"{name} must be one of {', '.join(choices)}.")
    notices = [*_settle_tls(options), *_settle_hostaddr(options), *_take_unsupported(options)]

    timeout = options.pop("connect_timeout", "0")
    if not timeout.removeprefix("-").isdecimal():
        raise UnusableUrl("connect_timeout must be a whole number of seconds.")
    options.setdefault("application_name", options.pop("fallback_application_name", "cliffhanger"))
    if hosts := options.get("host"):
        options["host"] = ",".join(map(_bracketed, hosts.split(",")))
    dsn = f"postgresql://?{urlencode(options, quote_via=quote)}"
    return PostgresUrl(dsn, int(timeout) if int(timeout) > 0 else None, tuple(notices))


def _parse_address(parts: re.Match[str]) -> dict[str, str]:
    """Return what a URL gives before its query, as the options that mean the same."""
    hosts, ports = zip(*map(_host_and_port, parts["hosts"].split(",")), strict=True)
    options = {name: parts[name] for name in ("user", "password", "dbname")} | {"host": ",".join(hosts)}
    if any(ports):
        options["port"] = ",".join(port or "5432" for port in ports)
    return {name: unquote(value) for name, value in options.items() if value}


def _parse_query(query: str) -> dict[str, str]:
    """Return a query's options, without the empty ones."""
    options = {}
    for pair in filter(None, query.split("&")):
        name, equals, value = pair.partition("=")
        if not equals:
            raise UnusableUrl("Each option must be name=value. Percent-encode any symbol in the password.")
        # libpq takes "+" literally, as a password needs. In `options` it can only have been meant as a space.
        options[unquote(name)] = unquote(value.replace("+", " ") if name == "options" else value)
    if options.get("ssl") == "true":
        del options["ssl"]
        options.setdefault("sslmode", "require")
    return {name: value for name, value in options.items() if value}


def _defaults(service: str | None) -> dict[str, str]:
    """Return the options in `_VARIABLES` that the service file gives, or failing that the environment."""
    services = ConfigParser(interpolation=None, strict=False)
    if service:
        try:
            services.read(os.environ.get("PGSERVICEFILE") or Path.home() / ".pg_service.conf")
        except (UnreadableFile, UnicodeError):
            raise UnusableUrl("The service file cannot be read.") from None
    found = {
        name: services.get(service or "", name, fallback=os.environ.get(variable))
        for name, variable in _VARIABLES.items()
    }
    return {name: value for name, value in found.items() if value}


def _settle_tls(options: dict[str, str]) -> list[str]:
    """Reduce the options that guard against a false server to `sslmode` and `sslrootcert`, and return the notices."""
    notices = []
    if options.pop("requiressl", "0") == "1":
        options.setdefault("sslmode", "require")
    if options.get("sslrootcert") == "system" and options.setdefault("sslmode", "verify-full") != "verify-full":
        raise UnusableUrl("sslrootcert=system needs sslmode=verify-full.")

    demands = [f"{name}=require" for name in ("channel_binding", "gssencmode") if options.pop(name, "") == "require"]
    if options.pop("require_auth", None):
        demands.append("require_auth")
    if demands:
        if not options.get("sslmode", "").startswith("verify-"):
            options["sslmode"] = "verify-full"
            options.setdefault("sslrootcert", "system")
        authority = "the system's authorities" if options.get("sslrootcert") == "system" else "sslrootcert"
        check = f"over TCP, the server's certificate must pass sslmode={options['sslmode']} against {authority}"
        notices.append(_notice(demands, check))

    if options.get("sslrootcert") == "system":
        # asyncpg takes only a file, and Windows and macOS keep their authorities in none.
        if not (bundle := ssl.get_default_verify_paths().cafile):
            notices.append(_notice(["sslrootcert=system"], "Mozilla's list of authorities is used"))
        options["sslrootcert"] = bundle or certifi.where()
    if (mode := options.get("sslmode", "")).startswith("verify-") and not _has_root_certificate(options):
        raise UnusableUrl(f"sslmode={mode} needs sslrootcert: the file of an authority's certificate, or 'system'.")
    return notices


def _has_root_certificate(options: dict[str, str]) -> bool:
    return Path(options.get("sslrootcert") or Path.home() / ".postgresql/root.crt").is_file()


def _settle_hostaddr(options: dict[str, str]) -> list[str]:
    """Make `hostaddr` the host, unless the certificate must be checked against a name, and return the notices."""
    if not (addresses := options.pop("hostaddr", None)):
        return []
    if options.get("sslmode") == "verify-full":
        return [_notice(["hostaddr"], "the host's name is looked up")]
    options["host"] = addresses
    return []


def _take_unsupported(options: dict[str, str]) -> list[str]:
    """Remove the options in `_STAND_INS`, and return a notice for each thing that stands in."""
    replaced: dict[str, list[str]] = {}
    for name, (harmless, stand_in) in _STAND_INS.items():
        if name in options and options.pop(name).lower() not in harmless:
            replaced.setdefault(stand_in, []).append(name)
    return [_notice(names, stand_in) for stand_in, names in replaced.items()]


def _host_and_port(place: str) -> tuple[str, str]:
    host, colon, port = place.rpartition(":")
    return (host, port) if colon and not place.endswith("]") else (place, "")


def _bracketed(host: str) -> str:
    """Return a host as asyncpg takes it, with brackets round an IPv6 address."""
    return f"[{host}]" if host.count(":") > 1 and not host.startswith(("[", "/")) else host


def _notice(names: list[str], stand_in: str) -> str:
    return f"The Postgres driver lacks {' and '.join(names)}. Instead, {stand_in}."
