import { cva, type VariantProps } from "class-variance-authority";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "../lib/cn";

const buttonClasses = cva("rounded-md text-sm font-medium transition-all duration-300", {
  variants: {
    variant: {
      solid: "bg-primary text-white hover:bg-primary/90",
      outline: "border bg-background hover:bg-muted",
    },
    size: {
      medium: "px-4 py-2",
      small: "px-3 py-1",
    },
  },
  defaultVariants: { variant: "solid", size: "medium" },
});

type Props = ComponentProps<"button"> & VariantProps<typeof buttonClasses>;

export function Button({ variant, size, className, ...props }: Props): ReactNode {
  return <button className={cn(buttonClasses({ variant, size }), className)} {...props} />;
}
