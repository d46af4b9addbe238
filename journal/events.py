from campaigns.log import Data, Reading, register
from campaigns.models import Event
from characters.voices import voiced
from rules.sheets import Sight


def _said(event: Event, reading: Reading, sight: Sight) -> Data:
    signature = event.secret.get("signature") if sight >= Sight.SHEET else None
    return {"text": event.public["text"]} | ({"signature": signature} if signature else {})


SAID = register("chat.said", voiced(_said), "log/chat.html")
