"""The languages that Daidee speaks, and which of them a locale asks for. Needs no Django."""

import os
import re

SPOKEN = {"en": "English", "zh-hant": "繁體中文", "zh-hans": "简体中文"}
CATALOGUES = {"zh-hant": "zh_Hant", "zh-hans": "zh_Hans"}
"""The folder in `locale/` of each language but English, which the source is written in."""


def language_for(locale: str) -> str | None:
    """Ours for a browser's `zh-Hans-CN` or a shell's `zh_CN.UTF-8`. None if we have none."""
    language, *rest = re.split("[-_.@]", locale.strip().lower())
    # Django would send Cantonese to English, and bare `zh` to Simplified Chinese.
    if language in ("zh", "yue"):
        is_simplified = "hant" not in rest and {"hans", "cn", "sg", "my"}.intersection(rest)
        return "zh-hans" if is_simplified else "zh-hant"
    return language if language in SPOKEN else None


def shell_language() -> str:
    """That of `DAIDEE_LANGUAGE`, or else of the shell's locale."""
    if chosen := os.environ.get("DAIDEE_LANGUAGE"):
        # One that we do not speak is left for the system check to name.
        return language_for(chosen) or chosen
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG")
    return language_for(locale or "") or "en"
