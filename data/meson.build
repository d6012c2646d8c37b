data_resource = gnome.compile_resources('chf-data-resource', 'chf-data.gresource.xml',
  c_name: 'chf_data',
)
