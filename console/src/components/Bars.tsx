import type { ReactNode } from 'react';

export interface Bar {
  /** Shown when the bar is pointed at. */
  label: string;
  /** Stacked from the bottom. A colour is one of the theme's. */
  parts: { value: number; color: string }[];
}

/** A small bar chart that fills its width. `summary` is what a screen reader says in its place. */
export function Bars({ bars, height, summary }: { bars: Bar[]; height: number; summary: string }): ReactNode {
  const sum = (parts: Bar['parts']): number => parts.reduce((total, { value }) => total + value, 0);
  const scale = (height - 2) / Math.max(1, ...bars.map(({ parts }) => sum(parts)));
  return (
    <svg
      role="img"
      aria-label={summary}
      width="100%"
      height={height}
      viewBox={`0 0 ${bars.length} ${height}`}
      preserveAspectRatio="none"
      display="block"
    >
      {bars.map(({ label, parts }, at) => (
        <g key={at} transform={`translate(${at + 0.12} 0)`}>
          <title>{label}</title>
          <rect width={1} height={height} fill="transparent" />
          <rect y={height - 1.5} width={0.76} height={1.5} fill="var(--mantine-color-default-border)" />
          {parts.map(({ value, color }, level) => {
            const size = value > 0 ? Math.max(2, value * scale) : 0;
            return (
              <rect
                key={color}
                y={height - sum(parts.slice(0, level)) * scale - size}
                width={0.76}
                height={size}
                fill={`var(--mantine-color-${color}-6)`}
              />
            );
          })}
        </g>
      ))}
    </svg>
  );
}
