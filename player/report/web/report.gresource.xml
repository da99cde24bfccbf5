<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/retake/report">
    <file>index.html</file>
    <file>report.css</file>
    <file>views.js</file>
  </gresource>
</gresources>
