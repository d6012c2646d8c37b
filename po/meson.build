import('i18n').gettext('chaffer', preset: 'glib')
