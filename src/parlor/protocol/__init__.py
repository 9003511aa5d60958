"""Every message, declared once. The TypeScript types are generated from here."""
