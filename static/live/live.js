// Keeps the page's live region up to date; templates/live/_region.html describes the markup.
// A stream says which revision is current, and the page fetches it. Without a stream it polls.
// The stream may bring the partial itself, which spares the fetch.
// Dispatches live:news, live:lost and live:back on the document, and listens there for live:trouble.
// Dispatches live:swap on the region before its content is replaced, and listens there for
// live:moved, which says that the region now has another page's addresses and content.
(() => {
  "use strict";

  const POLL_MS = 1000;
  const REQUEST_MS = 15000;
  const FIRST_EVENT_MS = 4000; // Any longer, and a filter is probably buffering the stream.
  const SILENCE_MS = 35000; // Two heartbeats missed.
  const LONGEST_RETRY_MS = 60000;
  const PRESS_MS = 1000;
  const SETTLE_MS = 30;

  const region = document.querySelector("[data-live-url]");
  const notice = document.getElementById("live-notice");
  const every = Number(region.dataset.liveEvery ?? 0);
  const requests = new Map(); // Each request in flight, and the revision shown when it left.
  let announced = 0;
  let stream = null;
  let lost = false;
  let leaving = false;
  let retryMs = POLL_MS;
  let refreshedAt = Date.now() - every;
  let askedFor = 0;
  let owed = false;
  let pressedUntil = 0;
  let restore = null;
  let refreshTimer, streamTimer;

  const shown = () => Number(region.querySelector("[data-revision]")?.dataset.revision ?? 0);
  const streaming = () => region.dataset.liveTransport === "stream";
  const polling = () => lost || region.dataset.liveTransport === "polling";
  // Django changes this cookie at every sign-in.
  const signIn = () => /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1];
  const firstSignIn = signIn();

  // Refreshing

  function check() {
    clearTimeout(refreshTimer);
    if (leaving || document.hidden || requests.size) return;
    if (!owed && announced <= shown() && !polling()) return;
    // Only news is fetched at once. Asking again for the same thing goes at the pace of polling.
    const news = owed || announced > Math.max(askedFor, shown());
    const gap = news && !lost ? every : Math.max(every, POLL_MS);
    const wait = Math.max(refreshedAt + gap, pressedUntil) - Date.now();
    if (wait > 0) refreshTimer = setTimeout(check, wait);
    else refresh();
  }

  function checkSoon() {
    clearTimeout(refreshTimer);
    refreshTimer = setTimeout(check, SETTLE_MS);
  }

  function refresh() {
    owed = false;
    askedFor = announced;
    refreshedAt = Date.now();
    const url = new URL(region.dataset.liveUrl, location.href);
    url.searchParams.set("since", shown());
    htmx
      .ajax("GET", url.pathname + url.search, { source: region, target: region, swap: "innerHTML" })
      .catch(() => {}); // The loadend listener below deals with failures.
  }

  function reload(address = location.pathname + location.search) {
    leaving = true;
    location.replace(address); // Unlike reload(), never posts again.
  }

  function setLost(value) {
    if (lost === value || leaving) return;
    lost = value;
    if (notice) notice.textContent = lost ? notice.dataset.text : "";
    if (!lost && !stream) listen();
    document.dispatchEvent(new CustomEvent(lost ? "live:lost" : "live:back"));
  }

  // The stream

  function listen() {
    hangUp();
    if (document.hidden) return;
    if (!region.dataset.liveStream) return poll();
    if (!polling()) region.dataset.liveTransport = "connecting";
    stream = new EventSource(`${region.dataset.liveStream}&partials`);
    stream.addEventListener("partial", ({ data }) => take(JSON.parse(data)));
    stream.onerror = fallBack;
    streamTimer = setTimeout(fallBack, FIRST_EVENT_MS);
    stream.onmessage = ({ data }) => {
      clearTimeout(streamTimer);
      streamTimer = setTimeout(fallBack, SILENCE_MS);
      if (!streaming()) region.dataset.liveTransport = "stream";
      retryMs = POLL_MS;
      announced = Number(data);
      if (announced > shown()) document.dispatchEvent(new CustomEvent("live:news"));
      check();
    };
  }

  function hangUp() {
    clearTimeout(streamTimer);
    stream?.close();
    stream = null;
  }

  function poll() {
    region.dataset.liveTransport = "polling";
    check();
  }

  function fallBack() {
    hangUp();
    // Spread out, so that a whole school does not come back in the same instant.
    streamTimer = setTimeout(listen, retryMs * (1 + Math.random()));
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    poll();
  }

  // Swapping

  // Returns a function that puts back what a swap would take from the person at the page.
  function remember(withEntries) {
    const focused = region.contains(document.activeElement) && document.activeElement;
    const caret = focused && [focused.selectionStart, focused.selectionEnd];
    const opened = [...region.querySelectorAll("details[id][open]")];
    const fields = withEntries ? [...region.querySelectorAll(":is(input, select, textarea)[id]")] : [];
    const entries = fields.filter(edited);
    const successor = (old) => document.getElementById(old.id);
    return () => {
      for (const old of opened) successor(old)?.setAttribute("open", "");
      for (const old of entries) {
        const field = successor(old);
        if (field) Object.assign(field, checkable(old) ? { checked: old.checked } : { value: old.value });
      }
      if (!focused || focused.isConnected || !successor(focused)) return;
      if (document.activeElement === document.body) successor(focused).focus({ preventScroll: true });
      if (withEntries && caret[0] != null) successor(focused).setSelectionRange(...caret);
    };
  }

  const checkable = (field) => field.type === "checkbox" || field.type === "radio";

  function edited(field) {
    if (checkable(field)) return field.checked !== field.defaultChecked;
    if (!field.options) return field.type !== "file" && field.value !== field.defaultValue;
    const preset = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(preset, 0);
  }

  const revisionOf = (html) => Number(/data-revision="(\d+)"/.exec(html)?.[1]);

  function beforeSwap(withEntries) {
    restore = remember(withEntries);
    region.dispatchEvent(new CustomEvent("live:swap"));
  }

  // One that comes at a bad moment is dropped. Its revision follows, and is fetched in good time.
  function take(html) {
    const inTheWay = leaving || requests.size || pressedUntil > Date.now();
    if (inTheWay || !(revisionOf(html) > shown())) return;
    beforeSwap(true);
    htmx.swap(region, html, { swapStyle: "innerHTML", settleDelay: htmx.config.defaultSettleDelay });
  }

  const isRefresh = (detail) => detail.requestConfig.elt === region;

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    const { xhr, target } = detail;
    if (!region.contains(detail.requestConfig.elt) && target !== region) return;
    xhr.timeout ||= REQUEST_MS; // One that hung would hold up every refresh.
    requests.set(xhr, shown());
    xhr.addEventListener("loadend", () => {
      requests.delete(xhr);
      if (isRefresh(detail)) setLost(xhr.status === 0 || xhr.status >= 500);
      checkSoon();
    });
  });

  region.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr, pathInfo } = event.detail;
    if (!isRefresh(event.detail)) return;
    const asked = new URL(pathInfo.finalRequestPath, location.href);
    const redirected = new URL(xhr.responseURL).pathname !== asked.pathname;
    if (xhr.getResponseHeader("HX-Redirect")) {
      leaving = true;
    } else if (redirected || xhr.status === 403 || xhr.status === 404) {
      event.preventDefault();
      reload(xhr.status === 404 ? region.dataset.liveWayOut : undefined);
    }
  });

  // Captured, so that the page's own listeners see a dropped swap as already cancelled.
  document.addEventListener(
    "htmx:beforeSwap",
    (event) => {
      const { detail } = event;
      if (!region.contains(detail.target)) return;
      if (!requests.has(detail.xhr) && detail.target === region) return event.preventDefault();
      const revision = revisionOf(detail.serverResponse);
      // Older than what was shown before it was even asked for: the site has been restored.
      if (revision < requests.get(detail.xhr)) reload();
      // A refresh gives way to a move or a tap that began meanwhile, and is made again after it.
      const inTheWay = requests.size > 1 || pressedUntil > Date.now();
      if (inTheWay) askedFor = 0;
      const needless = detail.xhr.status !== 200 || revision === shown() || inTheWay;
      if (revision < shown() || (isRefresh(detail) && needless)) {
        detail.shouldSwap = false;
        event.preventDefault();
      } else {
        beforeSwap(isRefresh(detail));
      }
    },
    true,
  );

  region.addEventListener("htmx:afterSwap", () => {
    restore?.();
    restore = null;
  });

  // A button that is replaced between press and release never gets its click.
  region.addEventListener("pointerdown", () => (pressedUntil = Date.now() + PRESS_MS));
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      pressedUntil = Math.min(pressedUntil, Date.now() + SETTLE_MS);
      checkSoon();
    });
  }

  function trouble() {
    refreshedAt = Date.now();
    setLost(true);
    check();
  }

  region.addEventListener("live:moved", () => {
    requests.clear(); // Their replies are for the page that was here.
    announced = askedFor = 0;
    listen();
  });

  document.addEventListener("live:trouble", trouble);
  addEventListener("offline", trouble);
  addEventListener("online", listen);
  // Browsers allow six connections to a host, so a hidden tab gives up its stream. When it is shown
  // again it asks the server regardless, since the device may have passed to another child.
  document.addEventListener("visibilitychange", () => {
    if (firstSignIn && signIn() !== firstSignIn) return reload();
    owed = true;
    listen();
    check();
  });
  listen();
})();
