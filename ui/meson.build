ui_resource = gnome.compile_resources('chf-ui-resource', 'chf-ui.gresource.xml', c_name: 'chf_ui')
