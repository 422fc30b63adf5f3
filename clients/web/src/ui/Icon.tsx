const STROKES = {
  first: "M7 6v12M17 6l-6 6 6 6",
  back: "m15 6-6 6 6 6",
  forward: "m9 6 6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
  up: "m6 15 6-6 6 6",
  down: "m6 9 6 6 6-6",
  play: "M8 5.5v13L19 12z",
  pause: "M9 6v12M15 6v12",
  reset: "M5 12a7 7 0 1 0 2.3-5.2L5 9m0-5v5h5",
  undo: "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  flip: "M8 19V5M4 9l4-4 4 4M16 5v14m-4-4 4 4 4-4",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  equal: "M6 9h12M6 15h12",
  close: "m6 6 12 12M18 6 6 18",
  check: "m5 12.5 4.5 4.5L19 7.5",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  link: "m9.5 14.5 5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  upload: "M12 15V4M7 9l5-5 5 5M5 20h14",
  chart: "M4 4v16h16M7 15l4-5 3 3 5-7",
  branch: "M7 4v16M7 14c0-5 10-2 10-8M14 8l3-3 3 3",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  flask: "M9 3h6M10 3v6l-5.3 9.5A1.7 1.7 0 0 0 6.2 21h11.6a1.7 1.7 0 0 0 1.5-2.5L14 9V3M7.5 15h9",
  eye: "M2.5 12C5 7.5 8 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.5 6.5-9.5 6.5S5 16.5 2.5 12M9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  human: "M8.5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M5 20c.5-3.5 3-5.5 7-5.5s6.5 2 7 5.5",
  bot: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3M12 8V4M9 13v1M15 13v1",
  sun: "M8.5 12a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M12 3v2M12 19v2M3 12h2M19 12h2M5.6 5.6 7 7M17 17l1.4 1.4M5.6 18.4 7 17M17 7l1.4-1.4",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5",
  dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.5 8.5v.1M12 12v.1M15.5 15.5v.1",
  block: "M4 5h16v14H4zM4 12h16M10 5v7M14 12v7",
  bulb: "M9.5 21h5M9.5 17.5c0-3-3.5-4-3.5-8.5a6 6 0 0 1 12 0c0 4.5-3.5 5.5-3.5 8.5z",
  pencil: "m4 20 1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
};

export type IconName = keyof typeof STROKES;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}
