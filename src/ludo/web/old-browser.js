// ES5, for any browser. One with these two has all that the page uses.
if (!(window.CSS && CSS.supports("selector(:has(a)) and (color:color-mix(in srgb,red,red))")))
  /** @type {any} */ (document.getElementById("outdated")).hidden = false;
