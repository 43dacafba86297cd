import type { Boxes, Crop, RectangleRequest } from "#engine";
import { useJob } from "../engine/hooks";
import { Button } from "../ui/buttons";
import { download } from "../ui/files";
import { Busy, Notes, Notice } from "../ui/notices";

interface Props {
  request: RectangleRequest;
  /** What was read, unless the input was typed or painted. */
  files?: File[];
  isImage: boolean;
  /** Is missing while there is no box for this request. */
  found?: Boxes;
}

export function Downloads({ request, files, isImage, found }: Props) {
  const cropping = useJob<Crop>(JSON.stringify(request));
  const [, stem, ending = ""] = /^(.*?)(\.\w+)?$/s.exec(files?.[0]?.name ?? "gridwright") ?? [];

  function crop(asPng: boolean) {
    cropping.start(async (engine, onProgress) => {
      const name = `${stem}-crop${asPng ? ".png" : ending}`;
      const result = await engine.call(
        "crop",
        { ...request, as_png: asPng, name },
        { files, onProgress },
      );
      if (result?.value) download(name, result.value.bytes);
      for (const file of result?.value?.side_files ?? []) download(file.name, file.bytes);
      return result;
    });
  }
  return (
    <>
      <div class="row">
        {isImage && (
          <Button kind="primary" icon="download" disabled={!found} onClick={() => crop(false)}>
            Cropped image
          </Button>
        )}
        {isImage && /jpe?g/i.test(ending) && (
          <Button icon="download" disabled={!found} onClick={() => crop(true)}>
            As PNG
          </Button>
        )}
        <Button
          kind={isImage ? undefined : "primary"}
          icon="download"
          disabled={!found}
          onClick={() => download(`${stem}-boxes.geojson`, found?.geojson ?? "")}
        >
          GeoJSON
        </Button>
      </div>
      <Notes notes={found?.geojson_notes} />
      {cropping.progress && <Busy progress={cropping.progress} onCancel={cropping.cancel} />}
      <Notice kind="error" text={cropping.result?.error?.message} />
      <Notes notes={cropping.result?.value?.notes} />
    </>
  );
}
