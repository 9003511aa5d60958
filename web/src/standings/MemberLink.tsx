import { Link } from "wouter";
import type { ShownRating } from "../protocol";

export const ratingText = ({ value, provisional }: ShownRating): string =>
  `${value}${provisional ? "?" : ""}`;

export function MemberLink({ name, children }: { name: string; children?: string }) {
  return (
    <Link href={`/member?${new URLSearchParams({ name })}`}>
      <bdi>{children ?? name}</bdi>
    </Link>
  );
}
