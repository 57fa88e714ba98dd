// ES5, for any browser. One with these two has all that the page uses.
if (!(window.CSS && CSS.supports("selector(:has(a)) and (color:color-mix(in srgb,red,red))")))
  [].forEach.call(document.querySelectorAll("#screen [id]"), function (/** @type {HTMLElement} */ notice) {
    notice.hidden = notice.id !== "outdated";
  });

// These notices show when no catalogue can be used, so they bring their translations with them.
[].forEach.call(document.querySelectorAll("#screen p"), function (/** @type {HTMLElement} */ notice) {
  notice.lang = "en";
  (navigator.languages || [navigator.language]).some(function (tag) {
    return [tag, tag.split("-")[0]].some(function (language) {
      if (!notice.hasAttribute("data-in-" + language)) return language === "en";
      notice.textContent = notice.getAttribute("data-in-" + language);
      return (notice.lang = language);
    });
  });
});
