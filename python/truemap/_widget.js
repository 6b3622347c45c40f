// The notebook's side of the widget. viewer/src/ui/notebook.ts is the page's.

function render({ model, el }) {
  // A frame keeps the page's styles and the notebook's apart.
  const frame = document.createElement("iframe");
  frame.title = "truemap report";
  frame.sandbox = "allow-scripts allow-downloads";
  frame.style = "display: block; width: 100%; border: 0";
  frame.srcdoc = new TextDecoder().decode(model.get("_page"));

  const resize = () => {
    frame.style.height = `${model.get("height")}px`;
  };
  const tell = () => {
    const { buffer, byteOffset, byteLength } = model.get("selection");
    const rows = new Uint32Array(buffer.slice(byteOffset, byteOffset + byteLength));
    frame.contentWindow?.postMessage({ truemap: "select", rows }, "*");
  };
  const hear = ({ source, data }) => {
    if (source !== frame.contentWindow) return;
    // Not only once: a frame loads anew when its cell is moved.
    if (data.truemap === "ready") tell();
    if (data.truemap === "selected") {
      model.set("selection", new DataView(data.rows.buffer));
      model.save_changes();
    }
  };

  resize();
  model.on("change:height", resize);
  model.on("change:selection", tell);
  window.addEventListener("message", hear);
  el.append(frame);
  return () => {
    model.off("change:height", resize);
    model.off("change:selection", tell);
    window.removeEventListener("message", hear);
  };
}

export default { render };
