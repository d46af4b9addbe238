from campaigns.changes import Changes
from campaigns.kinds import Data, register
from campaigns.log import Reading
from campaigns.models import Event
from characters.voices import voiced, voiced_payload, with_speaker
from core.shapes import Words
from rules.sheets import Sight


def _said(event: Event, reading: Reading, sight: Sight) -> Data:
    signature = event.secret.get("signature") if sight >= Sight.SHEET else None
    return {"text": event.public["text"]} | ({"signature": signature} if signature else {})


SAID = register(
    "chat.said",
    description="`character` or null, `text`, `hidden`. A `signature`, if it has one and you see the sheet",
    payload=voiced_payload({"text": Words}),
    project=voiced(_said),
    template="log/chat.html",
    as_line=with_speaker,
    why_no_undo="It has been read",
    changes=Changes.NOTHING,
)
