import type { FoundBox } from "#engine";

/** The boxes, in cells. With several, each has its number. */
export function Outlines({ boxes }: { boxes: FoundBox[] }) {
  return (
    <>
      {boxes.map(({ corners, width, height }, index) => {
        const [[left, top], , [right, bottom]] = corners;
        const size = Math.min(width, height, (boxes[0]?.height ?? 0) / 2) * 0.6;
        return (
          <g key={index}>
            <polygon class="halo" points={corners.join(" ")} />
            <polygon class="box" points={corners.join(" ")} />
            {boxes.length > 1 && (
              <text x={(left + right) / 2} y={(top + bottom) / 2} font-size={size}>
                {index + 1}
              </text>
            )}
          </g>
        );
      })}
    </>
  );
}
