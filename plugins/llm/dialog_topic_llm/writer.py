"""A writer on the Chat Completions API, which OpenAI, llama.cpp, Ollama, vLLM and many others serve."""

import json
import os
from typing import Any

import openai

from dialog_topic import PluginError

SETTINGS = "DIALOG_TOPIC_LLM"
NO_KEY = "not-needed"  # the client insists on one, and a local server ignores it
QUOTED = 300  # characters of a server's complaint
REMEDIES = {
    401: "check OPENAI_API_KEY",
    403: "check OPENAI_API_KEY",
    404: "check the model's name, and that OPENAI_BASE_URL ends in /v1",
    429: "wait a while, or check your quota",
}


class ChatWriter:
    """`option` is the model's name. The client reads OPENAI_BASE_URL and OPENAI_API_KEY, and retries what may pass."""

    def __init__(self, option: str | None = None) -> None:
        key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not option:
            raise PluginError('the writer "llm" needs the name of a model: --writer llm:MODEL')
        if not (key or os.environ.get("OPENAI_BASE_URL")):
            raise PluginError("set OPENAI_API_KEY for OpenAI, or OPENAI_BASE_URL for another server")
        self._model, self._settings = option, _settings()
        self._client = openai.OpenAI(api_key=key or NO_KEY)

    def write(self, prompt: str) -> str:
        try:
            reply = self._client.chat.completions.create(
                model=self._model, messages=[{"role": "user", "content": prompt}], extra_body=self._settings
            )
            choice = reply.choices[0]
            text, refusal = (choice.message.content or "").strip(), choice.message.refusal
        except openai.APIStatusError as error:
            remedy = REMEDIES.get(error.status_code, "check the server, and the model's name")
            raise self._error(f"answered with status {error.status_code}", error.body, remedy) from None
        except openai.APIConnectionError as error:
            raise self._error("did not answer", error, "start the server, or check OPENAI_BASE_URL") from None
        except (openai.APIError, ValueError, LookupError, TypeError, AttributeError) as error:  # it checks no reply
            raise self._error("sent no chat completion", error, "check that OPENAI_BASE_URL ends in /v1") from None
        if refusal or choice.finish_reason == "content_filter":
            raise self._error("refused", refusal or "content filter", "reword the scenario, or try another model")
        if not text:
            raise self._error("sent no text", choice.finish_reason, "allow more tokens, or try another model")
        return text

    def _error(self, problem: str, detail: object, remedy: str) -> PluginError:
        """Without the key, which some servers repeat, and without any password in the address."""
        said = str(detail.get("message", detail) if isinstance(detail, dict) else detail)
        said = " ".join(said.replace(self._client.api_key, "***").split())[:QUOTED]
        url = self._client.base_url
        return PluginError(f"{self._model} at {url.netloc.decode()}{url.path} {problem} ({said}); {remedy}")


def _settings() -> dict[str, Any]:
    try:
        return {**json.loads(os.environ.get(SETTINGS) or "{}")}
    except ValueError, TypeError:
        raise PluginError(f'{SETTINGS} is not a JSON object; write it like {{"temperature": 0.9}}') from None
