import Button from "@mui/material/Button";
import Card from "@mui/material/Card";
import Chip from "@mui/material/Chip";
import Stack from "@mui/material/Stack";
import { ThemeProvider } from "@mui/material/styles";
import Typography from "@mui/material/Typography";
import type { ReactNode } from "react";
import { theme } from "./Account.theme";

export default function Account(): ReactNode {
  return (
    <ThemeProvider theme={theme}>
      <Typography variant="h4" component="h1" gutterBottom>
        Your account
      </Typography>
      <Card variant="outlined" sx={{ p: 2 }}>
        <Typography variant="h6" component="h2">
          Next box
        </Typography>
        <Chip label="Leaves on Friday" size="small" />
        <Stack direction="row" spacing={2} sx={{ mt: 2 }}>
          <Button variant="contained">Change teas</Button>
          <Button variant="outlined">Skip a month</Button>
          <Button color="error">End the plan</Button>
        </Stack>
      </Card>
    </ThemeProvider>
  );
}
