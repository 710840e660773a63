"""Downloading, hashing and writing, for training/fetch_data.py."""

import hashlib
import http.client
import time
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

# Seconds to wait before each try at one address.
PAUSES = (0.0, 2.0, 10.0)
TIMEOUT_SECONDS = 60
TOO_MANY_REQUESTS = 429
HASH_DIGITS = 12


class DownloadError(Exception):
    """An address could not be downloaded. The message says why."""


def github_url(repository: str, commit: str, path: str) -> str:
    """The address of one file of a repository, at a commit or on a branch."""
    return f"https://raw.githubusercontent.com/{repository}/{commit}/{urllib.parse.quote(path)}"


class Web:
    """Downloads with retries. A host that fails every try is not asked again, so a run without a network ends soon."""

    def __init__(self, mirror: str | None = None, pauses: tuple[float, ...] = PAUSES) -> None:
        """With a mirror, https://HOST/PATH is read from MIRROR/HOST/PATH."""
        self.mirror = mirror
        self.pauses = pauses
        self.failure_of_host: dict[str, str] = {}

    def get(self, url: str) -> bytes:
        """The body at this address. Raises `DownloadError`."""
        host = urllib.parse.urlsplit(url).netloc
        if host in self.failure_of_host:
            raise DownloadError(self.failure_of_host[host])
        if self.mirror:
            url = f"{self.mirror.rstrip('/')}/{url.removeprefix('https://')}"
        # Wikimedia refuses Python's default agent.
        request = urllib.request.Request(url, headers={"User-Agent": "shuyu-fetch-data"})
        reason = ""
        for pause in self.pauses:
            time.sleep(pause)
            try:
                with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS) as response:
                    return bytes(response.read())
            except urllib.error.HTTPError as error:
                error.close()
                reason = f"HTTP {error.code}"
                if error.code < 500 and error.code != TOO_MANY_REQUESTS:
                    raise DownloadError(f"{reason} from {host}") from error
            except (OSError, http.client.HTTPException) as error:
                reason = str(error)
        self.failure_of_host[host] = f"gave up on {host}: {reason}"
        raise DownloadError(self.failure_of_host[host])


def short_hash(content: bytes) -> str:
    """The start of its SHA-256: enough to notice a changed text."""
    return hashlib.sha256(content).hexdigest()[:HASH_DIGITS]


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file so that an interrupted run never leaves a part of it under its name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(path.name + ".part")
    unfinished.write_bytes(content)
    unfinished.replace(path)
