// Starts Python. The first start saves an image of its memory, from which later ones are several times quicker.

import { fileAddress } from "../../dom.js";
import { downloads, unpack } from "./parts.js";

/** @typedef {Record<string, ArrayBuffer>} Runtime the unpacked parts, by name */

export const SOURCES = "/home/pyodide";
/** An image includes the browser features that Python detected. */
const IMAGE = fileAddress(`python-image?${new URLSearchParams({ browser: navigator.userAgent })}`);

/**
 * @param {BlobPart} content
 * @param {string} type
 */
const addressFor = (content, type) => URL.createObjectURL(new Blob([content], { type }));

/**
 * @param {any} files Pyodide's file system
 * @param {string} path
 * @param {string | Uint8Array} content
 */
export function writeFile(files, path, content) {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, content);
}

/**
 * @param {Runtime} runtime
 * @param {object} options for Pyodide
 */
async function load({ wasm, glue, stdlib, ludo }, options) {
  const addresses = [
    addressFor(wasm, "application/wasm"),
    addressFor(glue, "text/javascript"),
    addressFor(stdlib, "application/zip"),
  ];
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(fileAddress("pyodide.js")),
    import(addresses[1]),
  ]);
  const pyodide = await loadPyodide({
    // Pyodide adds its file's name to this, where it is only a fragment.
    indexURL: `${addresses[0]}#`,
    stdLibURL: addresses[2],
    packageBaseUrl: fileAddress(""),
    createPyodideModule,
    ...options,
  });
  for (const address of addresses) URL.revokeObjectURL(address);
  for (const [path, source] of Object.entries(await new Response(ludo).json()))
    writeFile(pyodide.FS, `${SOURCES}/${path}`, source);
  pyodide.runPython("import ludo.device.in_pyodide");
  return pyodide;
}

/**
 * @param {Runtime} runtime
 * @param {object} lockFileContents
 */
export async function startPython(runtime, lockFileContents) {
  // Each update of the browser would otherwise leave one behind.
  downloads.discard((address) => address.includes("/python-image?") && address !== IMAGE);
  try {
    const image = await downloads.kept(IMAGE);
    if (image) return await load(runtime, { lockFileContents, _loadSnapshot: await unpack(image) });
  } catch {
    await downloads.discard((address) => address === IMAGE);
  }
  // Pyodide would wait for ever on a module that the browser cannot compile.
  if (!WebAssembly.validate(runtime.wasm)) throw new WebAssembly.CompileError();
  const pyodide = await load(runtime, { lockFileContents, _makeSnapshot: true });
  const packing = new Blob([pyodide.makeMemorySnapshot()])
    .stream()
    .pipeThrough(new CompressionStream("gzip"));
  // In the background, and a failure only costs the next start its speed.
  new Response(packing).blob().then(
    (image) => downloads.keep(IMAGE, image),
    () => {},
  );
  return pyodide;
}
