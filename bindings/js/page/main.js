// Downloads the solver and the rest of the page. It has no static import, so that it can report any that fails.

const loading = /** @type {HTMLElement} */ (document.getElementById("loading"));

try {
  const [{ init }, { start }] = await Promise.all([import("../dist/slim.js"), import("./app.js")]);
  await init(new URL("../dist/taquin.wasm", import.meta.url));
  document.querySelector("main")?.removeAttribute("hidden");
  await start();
  loading.remove();
} catch (error) {
  const [message, retry] = /** @type {HTMLElement[]} */ ([...loading.children]);
  message.textContent = `The solver could not be loaded (${/** @type {Error} */ (error).message}).`;
  retry.hidden = false;
  retry.onclick = () => location.reload();
}
