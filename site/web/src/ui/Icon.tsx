const PATHS = {
  play: "M4.5 2.8v10.4L13 8z",
  stop: "M4 4h8v8H4z",
  step: "M3 3.2v9.6L10 8zM13 3v10",
  fork: "M4.5 2v12M4.5 11c0-4 7-2 7-6.5V2",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  check: "M3 8.5l3.5 3.5L13 4.5",
  reset: "M2.5 2.5V6H6M2.8 6a5.5 5.5 0 1 1 .1 4.2",
  share: "M8 10V2M5 4.8 8 2l3 2.8M3 8.5v5h10v-5",
  download: "M8 2v8M5 7.2 8 10l3-2.8M2.5 13.5h11",
  upload: "M8 10.5v-8M5 5.3l3-2.8 3 2.8M2.5 13.5h11",
  folder: "M2 3.5h4.2L7.7 5H14v7.5H2z",
  code: "M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5",
  data: "M2.5 3h11v10h-11zM2.5 6.5h11M6.5 6.5V13",
  rename: "M2.5 13.5l.7-3.2 7.6-7.6 2.5 2.5-7.6 7.6zM9.3 4.2l2.5 2.5",
  delete: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  collapse: "M4 10l4-4 4 4",
  expand: "M4 6l4 4 4-4",
  enlarge: "M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5l-4 4M2.5 13.5l4-4",
  shrink: "M13.5 6.5h-4v-4M2.5 9.5h4v4M13.5 2.5l-4 4M2.5 13.5l4-4",
  close: "M4 4l8 8M12 4l-8 8",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`cell-icon cell-icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
