// The ways to give the page a file.

import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { PageFile } from "../engine/protocol";

type OnFiles = (files: PageFile[]) => void;

function pageFiles(list: FileList | null | undefined): PageFile[] {
  return Array.from(list ?? [], (file) => ({
    path: file.webkitRelativePath || file.name,
    contents: file,
  }));
}

interface PickerProps {
  takes: "file" | "files" | "folder";
  onFiles: OnFiles;
  children: ComponentChildren;
}

export function Picker({ takes, onFiles, children }: PickerProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const open = (): void => {
    input.current!.webkitdirectory = takes === "folder";
    input.current!.click();
  };
  const take = (): void => {
    const chosen = pageFiles(input.current!.files);
    // Or the same file could not be chosen again once it has been mended.
    input.current!.value = "";
    if (chosen.length > 0) onFiles(chosen);
  };

  return (
    <>
      <button onClick={open}>{children}</button>
      <input ref={input} type="file" multiple={takes === "files"} onChange={take} hidden />
    </>
  );
}

interface DropZoneProps {
  /** What to drop. */
  prompt: string;
  takes: "file" | "files";
  onFiles: OnFiles;
}

export function DropZone({ prompt, takes, onFiles }: DropZoneProps): JSX.Element {
  const [isOver, setIsOver] = useState(false);
  const [complaint, setComplaint] = useState("");

  const take = (files: PageFile[]): void => {
    setComplaint("");
    onFiles(files);
  };
  const drop = ({ dataTransfer }: DragEvent): void => {
    setIsOver(false);
    const items = Array.from(dataTransfer?.items ?? []);
    const dropped = pageFiles(dataTransfer?.files);

    // A browser does not let a page that is itself a file look into a dropped folder.
    if (items.some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      setComplaint("A folder cannot be dropped. Use “Choose a folder”.");
    } else if (takes === "file" && dropped.length > 1) {
      setComplaint("Drop one file here.");
    } else if (dropped.length > 0) {
      take(dropped);
    }
  };

  return (
    <div
      class={isOver ? "drop over" : "drop"}
      onDragOver={() => setIsOver(true)}
      onDragLeave={() => setIsOver(false)}
      onDrop={drop}
    >
      <p>{prompt}</p>
      <div class="buttons">
        <Picker takes={takes} onFiles={take}>
          {takes === "file" ? "Choose a file" : "Choose files"}
        </Picker>
        <Picker takes="folder" onFiles={take}>
          Choose a folder
        </Picker>
      </div>
      <div role="alert">{complaint && <p class="problem">{complaint}</p>}</div>
    </div>
  );
}
