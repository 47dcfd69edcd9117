<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<!-- A network that is not validated yet: labelled nodes and grey edges, which claim nothing. -->
<vizmap id="GeneNetVal-plain" documentVersion="3.1">
  <visualStyle name="GeneNetVal plain">
    <network>
      <visualProperty name="NETWORK_BACKGROUND_PAINT" default="#FFFFFF"/>
    </network>
    <node>
      <dependency name="nodeSizeLocked" value="false"/>
      <visualProperty name="NODE_SHAPE" default="ROUND_RECTANGLE"/>
      <visualProperty name="NODE_WIDTH" default="60.0">
        <passthroughMapping attributeName="GeneNetVal::label_width" attributeType="float"/>
      </visualProperty>
      <visualProperty name="NODE_HEIGHT" default="22.0"/>
      <visualProperty name="NODE_BORDER_WIDTH" default="0.0"/>
      <visualProperty name="NODE_FILL_COLOR" default="#E7EAEF"/>
      <visualProperty name="NODE_SELECTED_PAINT" default="#FFD84D"/>
      <visualProperty name="NODE_LABEL" default="">
        <passthroughMapping attributeName="name" attributeType="string"/>
      </visualProperty>
      <visualProperty name="NODE_LABEL_COLOR" default="#101828"/>
      <visualProperty name="NODE_LABEL_FONT_FACE" default="Arial,plain,14"/>
      <visualProperty name="NODE_LABEL_FONT_SIZE" default="14"/>
    </node>
    <edge>
      <dependency name="arrowColorMatchesEdge" value="false"/>
      <visualProperty name="EDGE_STROKE_UNSELECTED_PAINT" default="#98A2B3"/>
      <visualProperty name="EDGE_WIDTH" default="1.3"/>
      <visualProperty name="EDGE_STACKING_DENSITY" default="0.18">
        <discreteMapping attributeName="GeneNetVal::repeated" attributeType="boolean">
          <discreteMappingEntry attributeValue="true" value="0.0"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="EDGE_STROKE_SELECTED_PAINT" default="#FF00C8"/>
      <visualProperty name="EDGE_TARGET_ARROW_SHAPE" default="NONE">
        <passthroughMapping attributeName="GeneNetVal::arrow" attributeType="string"/>
      </visualProperty>
      <visualProperty name="EDGE_TARGET_ARROW_UNSELECTED_PAINT" default="#98A2B3"/>
      <visualProperty name="EDGE_TARGET_ARROW_SELECTED_PAINT" default="#FF00C8"/>
      <visualProperty name="EDGE_SOURCE_ARROW_SIZE" default="9.0"/>
    </edge>
  </visualStyle>
</vizmap>
