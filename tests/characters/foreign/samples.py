"""One character, as each tool and version would save it. Written for these tests."""

import base64

ASPECTS = {
    "High Concept": "Lighthouse keeper",
    "Trouble": "Afraid of the dark",
    "Other Aspect": "Fish & chips",
}
SKILLS = {"Physique": 1, "Notice": 3, "Semaphore": 2}
STUNT = "Eagle eye", "Sees far.\nEven at night."
MARKS = [False, True, False]


def html(text):
    return "<div>" + text.replace("&", "&AMP;").replace("\n", "<br>") + "</div>"


def block(kind, label, value, **meta):
    return {"id": "same", "type": kind, "label": label, "value": value, "meta": meta}


def boxes(marks):
    return [{"label": str(box), "checked": marked} for box, marked in enumerate(marks, 1)]


def fari_old(version):
    def listed(pairs):
        return [{"name": name, "value": value} for name, value in pairs]

    return {
        "fariType": "character",
        "version": version,
        "name": "Inês",
        "aspects": listed((label, html(text)) for label, text in ASPECTS.items()),
        "skills": listed([*((name, str(rank)) for name, rank in SKILLS.items()), ("Drive", "")]),
        "stunts": listed([(STUNT[0], html(STUNT[1])), ("Stunt #2", "")]),
        "stressTracks": listed([("Physical", MARKS if version == 1 else boxes(MARKS))]),
        "consequences": listed([("Mild", "Winded"), ("Moderate", "\n")]),
        "refresh": 4,
        "fatePoints": 2,
        "notes": "Owes the ferryman.",
    }


def fari(version, sections=None):
    sections = sections or {
        "<b>Aspects</b>": [block("Text", label, html(text)) for label, text in ASPECTS.items()],
        "Stunts &amp; Extras": [block("Text", STUNT[0], html(STUNT[1])), block("Text", "Stunt #2", "")],
        "Other": [
            block("Text", "Notes", "Owes the ferryman."),
            block("PointCounter", "Fate Points", "2", max="4"),
        ],
        "Stress": [block("SlotTracker", "Physical", boxes(MARKS))],
        "Consequences": [block("Text", "2: Mild", "Winded"), block("Text", "Moderate", "\n")],
        "Skills": [
            *(block("Skill", name, str(rank)) for name, rank in SKILLS.items()),
            block("Skill", "Drive", ""),
        ],
    }
    parts = [{"label": label, "position": "Left", "blocks": blocks} for label, blocks in sections.items()]
    columns = [{"sections": parts[:2]}, {"sections": parts[2:]}]
    page = {3: {"sections": parts}, 4: {"sections": {"left": parts[:2], "right": parts[2:]}}}
    pages = [page.get(version, {"rows": [{"columns": columns}]}) | {"label": "Character"}]
    return {"fariType": "character", "version": version, "name": "Inês", "pages": pages}


def fco(payload="system", encoded=True):
    def mapped(*entries):
        def key(name):
            return base64.b64encode(name.encode()).decode().rstrip("=") if encoded else name

        return {key(each["name"]): each for each in entries}

    def consequence(name, absorbs, text="", enabled=True):
        aspect = {"name": text, "when_marked": True, "as_name": False}
        return {"name": name, "boxes": 0, "harm_can_absorb": absorbs, "aspect": aspect, "enabled": enabled}

    sheet = {
        "details": {
            "fatePoints": {"current": 2, "refresh": 4},
            "notes": {"value": html("Owes the ferryman."), "GM": False},
        },
        "aspects": mapped(
            *({"name": label, "value": text, "description": "Help."} for label, text in ASPECTS.items())
        ),
        "skills": mapped(*({"name": name, "rank": rank} for name, rank in SKILLS.items()), {"name": "Drive"}),
        "stunts": mapped(
            {"name": STUNT[0], "description": html(STUNT[1]), "linked_skill": "None", "refresh_cost": 1}
        ),
        "tracks": mapped(
            {
                "name": "Physical Stress",
                "boxes": 2,
                "box_values": MARKS,
                "label": "escalating",
                "aspect": "No",
            },
            consequence("Light wound", 2, "Winded"),
            consequence("Mild Consequence 2", 2, enabled=False),
        ),
    }
    return {
        "name": "Inês",
        "type": "fate-core-official",
        "img": "icons/svg/mystery-man.svg",
        payload: sheet,
        "items": [],
    }


def fatex(payload="system"):
    def item(kind, name, **data):
        return {"type": kind, "name": name, payload: {"disabled": False, **data}}

    items = [
        *(item("aspect", "Aspect", label=label, value=text) for label, text in ASPECTS.items()),
        *(item("skill", name, rank=rank) for name, rank in SKILLS.items()),
        item("stunt", STUNT[0], description=html(STUNT[1])),
        item("stress", "Physical Stress", size="2", value=2, labelType=0),
        item("consequence", "Consequence", label="Light", icon="2", value=html("Winded"), type=0),
    ]
    return {
        "name": "Inês",
        "type": "character",
        payload: {"fatepoints": {"current": 2, "refresh": 4}},
        "items": items,
    }


SAMPLES = {
    **{f"fari-{version}": fari_old(version) for version in (1, 2)},
    **{f"fari-{version}": fari(version) for version in (3, 4, 5, 6)},
    "fco-9": fco("data", encoded=False),
    "fco": fco(),
    "fatex-9": fatex("data"),
    "fatex": fatex(),
}
