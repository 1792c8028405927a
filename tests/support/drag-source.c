// A window from which one file can be dragged, as from a file manager.

#include <gtk/gtk.h>

static void give(GtkWidget *, GdkDragContext *, GtkSelectionData *data, guint, guint, gpointer uri) {
  gtk_selection_data_set_uris(data, (gchar *[]){uri, NULL});
}

int main(int argc, char **argv) {
  gtk_init(&argc, &argv);
  GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
  gtk_window_set_title(GTK_WINDOW(window), "Files");
  gtk_drag_source_set(window, GDK_BUTTON1_MASK, NULL, 0, GDK_ACTION_COPY);
  gtk_drag_source_add_uri_targets(window);
  g_signal_connect(window, "drag-data-get", G_CALLBACK(give), g_filename_to_uri(argv[1], NULL, NULL));
  g_signal_connect(window, "drag-end", gtk_main_quit, NULL);
  gtk_widget_show_all(window);
  gtk_main();
}
