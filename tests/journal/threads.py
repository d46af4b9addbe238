"""Posting and reading through the API, in a line each."""

from campaigns.models import Campaign
from journal import markdown
from journal.models import Post


def try_post(person, scene, text="Words", **body):
    return person.api.post(f"/api/v1/scenes/{scene.pk}/posts/", {"text": text, **body})


def post(person, scene, text="Words", **body):
    response = try_post(person, scene, text, **body)
    assert response.status_code == 201, response.text
    return response.json()


def route(written, tail=""):
    return f"/api/v1/posts/{written['id']}/{tail}"


def read(person, scene, query=""):
    return person.api.get(f"/api/v1/scenes/{scene.pk}/posts/?{query}").json()["results"]


def texts(person, scene, query=""):
    return [each["text"] for each in read(person, scene, query)]


def page(person, scene, query=""):
    return person.pages.get(f"/scenes/{scene.pk}/story/?{query}")


def settle(cast, scene, **settings):
    return cast.gm.api.patch(f"/api/v1/scenes/{scene.pk}/thread/", settings)


def fill(cast, scene, count, text="Words", **fields):
    """Many posts by the GM at once, with no events. Returns their numbers."""
    numbers, html = range(cast.last_event + 1, cast.last_event + 1 + count), markdown.render(text)
    common = {"campaign": cast.campaign, "scene": scene, "room": "story", "author": cast.gm.member, **fields}
    Post.objects.bulk_create(Post(number=number, text=text, html=html, **common) for number in numbers)
    Campaign.objects.filter(pk=cast.campaign.pk).update(last_event=numbers[-1])
    return list(numbers)
