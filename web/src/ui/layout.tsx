import type { ComponentChildren } from "preact";
import { CopyButton } from "./buttons";

interface ViewProps {
  title: string;
  lede: string;
  link: string;
  children: ComponentChildren;
}

export function View({ title, lede, link, children }: ViewProps) {
  return (
    <main>
      <div class="heading">
        <h1>{title}</h1>
        <p>{lede}</p>
        <CopyButton icon="link" label="Copy link" text={link} />
      </div>
      {children}
    </main>
  );
}

interface CardProps {
  title: string;
  /** Stands beside the title. */
  tools?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

export function Card({ title, tools, children, class: extra }: CardProps) {
  return (
    <section class={`card ${extra ?? ""}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}

export function Figures({ figures }: { figures: [label: string, value: string | number][] }) {
  return (
    <dl class="figures">
      {figures.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value.toLocaleString("en")}</dd>
        </div>
      ))}
    </dl>
  );
}
