<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chaffer/Chaffer/data">
    <file>schema.sql</file>
    <file>migrations/2.sql</file>
    <file>example/1-cattle.json</file>
    <file>example/2-naming.json</file>
    <file>presets/cattle.json</file>
    <file>presets/cattle-independent.json</file>
    <file>presets/cattle-models.json</file>
    <file>presets/naming.json</file>
    <file>presets/naming-models.json</file>
    <file>prompts/en/bargaining.json</file>
    <file>prompts/en/common.json</file>
    <file>prompts/en/naming.json</file>
    <file>prompts/en/offers.json</file>
    <file>prompts/zh/bargaining.json</file>
    <file>prompts/zh/common.json</file>
    <file>prompts/zh/naming.json</file>
    <file>prompts/zh/offers.json</file>
  </gresource>
</gresources>
