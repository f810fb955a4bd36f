"""The server's settings, read from CLIFFHANGER_* environment variables."""

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database_url() -> SecretStr:
    return SecretStr(f"sqlite:///{user_data_path('cliffhanger', appauthor=False) / 'cliffhanger.db'}")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CLIFFHANGER_", env_ignore_empty=True, hide_input_in_errors=True)

    database_url: SecretStr = Field(default_factory=_default_database_url)
    admin_token: SecretStr | None = None
    public_url: str | None = None
