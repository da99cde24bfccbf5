<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/retake/explore">
    <file>fields.yaml</file>
  </gresource>
</gresources>
