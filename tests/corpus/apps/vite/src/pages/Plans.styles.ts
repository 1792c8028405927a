import { createGlobalStyle, styled } from "styled-components";

export const theme = { accent: "#9a3412", radius: "8px" };

declare module "styled-components" {
  export interface DefaultTheme {
    accent: string;
    radius: string;
  }
}

export const PageStyle = createGlobalStyle`
  main h1 {
    font-size: 30px;
  }
`;

export const Row = styled.div`
  display: flex;
  gap: 16px;
  margin-top: 16px;
`;

export const Plan = styled.section<{ $featured?: boolean }>`
  flex: 1;
  padding: 20px;
  border: ${({ $featured }) => ($featured ? "2px" : "1px")} solid #ddd6c8;
  border-radius: ${({ theme }) => theme.radius};

  h2 {
    font-weight: 500;
  }
`;

export const Price = styled.p(({ theme }) => ({
  color: theme.accent,
  fontSize: 24,
}));

export const Choose = styled.button`
  margin-top: 12px;
  padding: 6px 14px;
  background: ${({ theme }) => theme.accent};
  color: white;
  transition: padding 200ms;
`;
