from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        "frame-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
    ]
)
WITH_INLINE_PICTURES = POLICY.replace("img-src 'self'", "img-src 'self' data:")
IN_OWN_FRAMES = POLICY.replace("frame-ancestors 'none'", "frame-ancestors 'self'")


class PolicyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        is_framed = response.get("X-Frame-Options") == "SAMEORIGIN"
        response.setdefault("Content-Security-Policy", IN_OWN_FRAMES if is_framed else POLICY)
        # The back button must not show the GM's secrets to whoever uses the browser next.
        response.setdefault("Cache-Control", "no-store")
        return response
