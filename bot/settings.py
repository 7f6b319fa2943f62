"""What a host sets, in the environment or in `.env`."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


def default_database() -> Path:
    return user_data_path("umpire", appauthor=False) / "umpire.sqlite3"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    umpire_database: Path = Field(default_factory=default_database)
    umpire_discord_api: HttpUrl | None = None

    @field_validator("umpire_database")
    @classmethod
    def _expand_home(cls, path: Path) -> Path:
        return path.expanduser()
