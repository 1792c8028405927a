import type { ReactNode } from "react";
import { ThemeProvider } from "styled-components";
import { Choose, PageStyle, Plan, Price, Row, theme } from "./Plans.styles";

export function Plans(): ReactNode {
  return (
    <ThemeProvider theme={theme}>
      <PageStyle />
      <h1>A box every month</h1>
      <Row>
        <Plan>
          <h2>Taster</h2>
          <Price>€9</Price>
          <Choose>Choose</Choose>
        </Plan>
        <Plan $featured>
          <h2>Regular</h2>
          <Price>€19</Price>
          <Choose>Choose</Choose>
        </Plan>
        <Plan>
          <h2>Household</h2>
          <Price>€34</Price>
          <Choose>Choose</Choose>
        </Plan>
      </Row>
    </ThemeProvider>
  );
}
