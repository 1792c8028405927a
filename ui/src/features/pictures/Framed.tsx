import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../../api/commands";
import type { Area, Picture, PictureData } from "../../api/types";
import "./pictures.css";

export function addressOf({ mediaType, base64 }: PictureData): string {
  return `data:${mediaType};base64,${base64}`;
}

/** None while it loads, and once it has given way to newer ones. */
export function usePictureAddress(id: Picture["id"]): string | undefined {
  const { data } = useQuery({
    queryKey: ["picture", id],
    queryFn: () => api.picture({ id }),
    staleTime: "static",
  });
  return data ? addressOf(data) : undefined;
}

type Props = { picture: Picture; view: Area; scale: number; width: number; height: number; alt: string };

/** Shows `view` of a picture in the middle of a frame. Of one that does not fit, it shows the start. */
export function Framed({ picture: { id, shape }, view, scale, width, height, alt }: Props): ReactNode {
  const address = usePictureAddress(id);
  const offset = (start: number, length: number, whole: number, frame: number): number => {
    if (whole * scale <= frame) return (frame - whole * scale) / 2;
    const wanted = Math.max(0, (frame - length * scale) / 2) - start * scale;
    return Math.min(0, Math.max(wanted, frame - whole * scale));
  };
  const place = {
    left: offset(view.x, view.width, shape.width, width),
    top: offset(view.y, view.height, shape.height, height),
    width: shape.width * scale,
    height: shape.height * scale,
  };
  return (
    <span className="framed" style={{ width, height }}>
      {address && <img src={address} alt={alt} style={place} draggable={false} />}
    </span>
  );
}

export function padded({ x, y, width, height }: Area, by: number): Area {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}
