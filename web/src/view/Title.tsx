// A screen's heading. It takes the focus, so that a keyboard starts each screen at its top.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface TitleProps {
  text: string;
  /** What the screen is for. */
  children: ComponentChildren;
}

export function Title({ text, children }: TitleProps): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [text]);

  return (
    <>
      <h1 ref={heading} tabIndex={-1}>
        {text}
      </h1>
      <p class="lead">{children}</p>
    </>
  );
}
