import { createTheme } from "@mui/material/styles";

export const theme = createTheme({
  palette: { primary: { main: "#2f5d50" } },
  shape: { borderRadius: 6 },
  typography: { fontFamily: "system-ui, sans-serif" },
  components: {
    MuiButton: { styleOverrides: { root: { textTransform: "none" } } },
  },
});
