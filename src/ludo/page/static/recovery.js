// When a file that the page needs is lost, says so and reloads. It is not a module, so it needs no other file.
{
  const RELOAD_DELAYS_S = [1, 2, 4, 8, 16];
  const OVERDUE_MS = 20_000;
  const parsed = new Promise((resolve) => document.addEventListener("readystatechange", resolve));
  let [timer, probes] = [0, 0];

  /** Does nothing once a screen or the notice for old browsers is shown. @param {boolean} isUnloaded */
  const show = (isUnloaded) => {
    if (!document.getElementById("outdated")?.hidden) return;
    document.getElementById("loading")?.toggleAttribute("hidden", isUnloaded);
    for (const id of ["unloaded", "reload"])
      document.getElementById(id)?.toggleAttribute("hidden", !isUnloaded);
  };

  /** A browser never asks twice for a module. With the host out of reach, a reload would lose the notice. */
  const reloadSoon = () => {
    const reloads = history.state?.reloads ?? 0;
    if (timer || reloads >= RELOAD_DELAYS_S.length) return;
    const own = (timer = setTimeout(
      async () => {
        const answer = await fetch("", { cache: "no-store", signal: AbortSignal.timeout(OVERDUE_MS) }).catch(
          () => null,
        );
        if (timer !== own || document.getElementById("outdated")?.hidden === false) return;
        timer = 0;
        if (!answer?.ok) return reloadSoon();
        history.replaceState({ reloads: reloads + 1 }, "");
        location.reload();
      },
      1000 * RELOAD_DELAYS_S[Math.min(reloads + probes++, RELOAD_DELAYS_S.length - 1)],
    ));
  };

  const onFailure = () => {
    parsed.then(() => show(true));
    reloadSoon();
  };

  /** @param {Event} event */
  const onError = (event) => {
    const isLost = event.target instanceof Element && event.target.hasAttribute("data-needed");
    const isDamaged = event instanceof ErrorEvent && event.filename.startsWith(location.origin);
    if (!isLost && !(isDamaged && document.getElementById("loading"))) return;
    document.documentElement.dataset.unloaded = "";
    onFailure();
  };

  parsed.then(() => {
    show(false);
    setTimeout(show, OVERDUE_MS, true);
    document.getElementById("reload")?.addEventListener("click", () => location.reload());
  });
  addEventListener("error", onError, true);
  // js/main.js fires these.
  addEventListener("loadfailed", onFailure);
  addEventListener("screenshown", () => {
    clearTimeout(timer);
    timer = probes = 0;
    if (history.state?.reloads) history.replaceState(null, "");
  });
}
