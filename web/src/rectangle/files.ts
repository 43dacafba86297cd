import { useEffect, useState } from "preact/hooks";
import examplePhoto from "../../../samples/pano.jpg?url";

export interface Opened {
  /** Counts the files that were opened. */
  id: number;
  file: File;
}

/** Outlasts the view, since no link holds it. */
let last: Opened | undefined;

/** The file, at first an example. One is opened by a drop or a paste anywhere on the page too. */
export function useFile(onOpen: () => void) {
  const [opened, setOpened] = useState(last);
  const [isDragging, setDragging] = useState(false);

  function keep(file: File) {
    last = { id: (last?.id ?? 0) + 1, file };
    setOpened(last);
  }

  function open(files: FileList | null | undefined) {
    if (!files?.[0]) return;
    keep(files[0]);
    onOpen();
  }

  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop") open(event.dataTransfer.files);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, listening);
    addEventListener("paste", (event) => open(event.clipboardData?.files), listening);
    if (!last) {
      fetch(examplePhoto)
        .then((response) => response.blob())
        .then((photo) => (last ? setOpened(last) : keep(new File([photo], "panorama.jpg"))));
    }
    return () => listening.abort();
  }, []);
  return { opened, open, isDragging };
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
