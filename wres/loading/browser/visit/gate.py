"""A visit on a crawler's terms: one request, no redirect or form, and no frame against the rules."""

import base64
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import urldefrag

from wres.core.errors import WresError
from wres.loading.browser import failures
from wres.loading.browser.options import BrowserOptions
from wres.loading.browser.rendered import CrawlRequest, NotShown, PageError, Rendered
from wres.loading.browser.scripts import early_source
from wres.loading.browser.visit.loading import Visit
from wres.loading.browser.visit.tab import Tab
from wres.loading.browser.visit.traffic import NO_CONTENT, Traffic
from wres.loading.net.addresses import origin_of
from wres.loading.net.replies import Reply
from wres.loading.net.robots import page_directives

_PAUSED = [
    {"resourceType": "Document", "requestStage": "Request"},
    {"resourceType": "Document", "requestStage": "Response"},
    {"urlPattern": "*/favicon.ico", "resourceType": "Other"},
]
_BLOCK = 1 << 20


class Gate(Traffic):
    """Chromium makes each request for a document, and asks here before it is sent and before it is shown."""

    def __init__(
        self, tab: Tab, request: CrawlRequest, options: BrowserOptions, abort: Callable[[WresError], None]
    ) -> None:
        super().__init__(tab, options, abort)
        self._request = request
        self.page_reply: Reply | None = None
        self.frame_replies: dict[str, Reply] = {}
        self.is_shown = False
        # Where a redirect, a script or a refresh wanted to lead.
        self.moved_to: str | None = None

    @property
    def _patterns(self) -> list[dict[str, str]]:
        return [*_PAUSED, *super()._patterns]

    async def _decide(self, event: dict[str, Any]) -> None:
        if "responseStatusCode" in event:
            await self._check_reply(event)
        elif "responseErrorReason" in event:
            await self._tell("continueRequest", event)
        elif self._admits(event):
            await super()._decide(event)
        else:
            await self._tell("fulfillRequest", event, responseCode=NO_CONTENT)

    def _admits(self, event: dict[str, Any]) -> bool:
        url, is_get, rules = event["request"]["url"], event["request"]["method"] == "GET", self._request.rules
        if event["resourceType"] != "Document":
            return not url.endswith("/favicon.ico")
        if self.own_url is None:
            return True
        if event["frameId"] == self._tab.frame_id:
            self.moved_to = self.moved_to or (url if is_get else None)
            return False
        # A frame of another origin is never read, so neither it nor its robots.txt is asked for.
        return is_get and origin_of(url) == origin_of(self.own_url) and bool(rules and rules.allow(url))

    async def _check_reply(self, event: dict[str, Any]) -> None:
        headers = [(each["name"], each["value"]) for each in event["responseHeaders"]]
        reply = Reply(b"", headers, event["responseStatusCode"], event.get("responseStatusText", ""))
        if event["frameId"] != self._tab.frame_id:
            self.frame_replies[event["request"]["url"]], is_shown = reply, True
        else:
            self.page_reply = reply = (
                await self._with_body(event, reply) if self._wants_body(reply) else reply
            )
            is_page = reply.is_success and reply.is_html and not reply.is_cut
            self.is_shown = is_shown = is_page and self._request.rules is not None
        if reply.is_redirect:
            # Chromium works out the address, and asks again before it goes there.
            await self._tell("continueRequest", event)
        elif is_shown:
            await self._show(event, reply)
        else:
            await self._tell("failRequest", event, errorReason="Aborted")

    def _wants_body(self, reply: Reply) -> bool:
        is_needed = self._request.rules is None or not reply.media_type
        return reply.is_success and (is_needed or (self._request.keeps_body and reply.is_html))

    async def _with_body(self, event: dict[str, Any], reply: Reply) -> Reply:
        stream = (await self._tell("takeResponseBodyAsStream", event))["stream"]
        body, limit, has_ended = bytearray(), self._options.max_bytes, False
        while not has_ended and len(body) <= limit:
            part = await self._tab.session.send("IO.read", {"handle": stream, "size": _BLOCK})
            body += base64.b64decode(part["data"]) if part.get("base64Encoded") else part["data"].encode()
            has_ended = part["eof"]
        await self._tab.session.send("IO.close", {"handle": stream})
        # The stream ends alike whether the reply was whole or not.
        length = "" if reply.header("content-encoding") else reply.header("content-length")
        if has_ended and length.isdecimal() and len(body) < int(length):
            self._abort(self.explain("net::ERR_CONTENT_LENGTH_MISMATCH"))
        return replace(reply, body=bytes(body[:limit]), is_cut=len(body) > limit)

    def explain(self, message: str) -> PageError:
        return failures.crawl_error(message)

    async def _show(self, event: dict[str, Any], reply: Reply) -> None:
        headers = [each for each in event["responseHeaders"] if each["name"].lower() != "content-disposition"]
        head = {"responseCode": reply.status, "responseHeaders": headers}
        if reply is self.page_reply and self._wants_body(reply):
            await self._tell("fulfillRequest", event, **head, body=base64.b64encode(reply.body).decode())
        else:
            await self._tell("continueResponse", event, **head)


class GatedVisit(Visit):
    """Raises NotShown for a reply that is no page, and for a page that wants to go elsewhere."""

    def __init__(self, tab: Tab, request: CrawlRequest, options: BrowserOptions) -> None:
        super().__init__(tab, request.url, options)
        self._gate = Gate(tab, request, options, self._abort)
        self._watch_with(self._gate)

    async def run(self) -> Rendered:
        gate = self._gate
        try:
            await self._before_deadline(self._begin())
        except PageError:
            if gate.page_reply is None or gate.is_shown or self._aborted.done():
                raise
            self._end_well()
            raise NotShown(gate.page_reply, gate.moved_to) from None
        return await self._before_deadline(self._read_obediently())

    @property
    def may_still_run(self) -> bool:
        return self._gate.is_shown and super().may_still_run

    async def _begin(self) -> None:
        if not self._tab.pages_loaded:
            await self._tab.page.add_init_script(early_source("no_forms"))
        await super()._begin()

    async def _read_obediently(self) -> Rendered:
        gate, reply = self._gate, self._gate.page_reply or Reply()
        await self._settler.loaded()
        if gate.moved_to not in (None, gate.own_url):
            raise NotShown(reply, gate.moved_to)
        own, *frames = await self._tab.call("wresDocuments")
        asked = [
            page_directives(gate.frame_replies.get(urldefrag(frame["url"]).url, Reply()), frame["meta"])
            for frame in frames
        ]
        if any(asked):
            await self._tab.call("wresObeyFrames", list(map(sorted, asked)))
        rendered = await self._read()
        self._end_well()
        return replace(rendered, reply=reply, directives=page_directives(reply, own["meta"]))
