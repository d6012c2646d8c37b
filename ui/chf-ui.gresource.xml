<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chaffer/Chaffer">
    <file preprocess="xml-stripblanks">chf-design-page.ui</file>
    <file preprocess="xml-stripblanks">chf-key-row.ui</file>
    <file preprocess="xml-stripblanks">chf-models-page.ui</file>
    <file preprocess="xml-stripblanks">chf-results-page.ui</file>
    <file preprocess="xml-stripblanks">chf-run-page.ui</file>
    <file preprocess="xml-stripblanks">chf-run-reader.ui</file>
    <file preprocess="xml-stripblanks">chf-scoring-page.ui</file>
    <file preprocess="xml-stripblanks">chf-transcripts-page.ui</file>
    <file preprocess="xml-stripblanks">chf-window.ui</file>
    <file>style.css</file>
    <file alias="icons/scalable/apps/org.chaffer.Chaffer.svg">../icons/org.chaffer.Chaffer.svg</file>
  </gresource>
</gresources>
