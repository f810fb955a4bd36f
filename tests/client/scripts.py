"""A stand-in for the server that gives set replies."""

import httpx

STORYLINE = {"id": "s", "campaign_id": "c", "name": "Moons", "status": "active", "synopsis": ""}


class Script:
    """Each step is a reply, or an exception to raise. The last is repeated."""

    def __init__(self, *steps):
        self.steps = steps
        self.requests = []

    def __call__(self, request):
        step = self.steps[min(len(self.requests), len(self.steps) - 1)]
        self.requests.append(request)
        if isinstance(step, Exception):
            raise step
        # A new one each time, since the client that receives a response binds it to itself.
        return httpx.Response(step.status_code, headers=step.headers, stream=step.stream)

    def sent(self, header):
        return [request.headers.get(header) for request in self.requests]


def ok(body):
    return httpx.Response(200, json=body)


def storyline():
    return ok(STORYLINE | {"seq": 2, "warnings": []})


def problem(status, code="unavailable", retry_after=None):
    body = {"type": "about:blank", "title": "No", "status": status, "code": code, "detail": "No.", "instance": "/"}
    headers = {"Retry-After": retry_after} if retry_after else {}
    return httpx.Response(status, json=body | {"errors": []}, headers=headers)
