<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<!-- A pathway as its database draws it, in grey, with the user's genes and edges on top.
     It reads columns that only a pathway view has. -->
<vizmap id="GeneNetVal-map" documentVersion="3.1">
  <visualStyle name="GeneNetVal map">
    <network>
      <visualProperty name="NETWORK_BACKGROUND_PAINT" default="#FFFFFF"/>
    </network>
    <node>
      <dependency name="nodeSizeLocked" value="false"/>
      <visualProperty name="NODE_SHAPE" default="RECTANGLE">
        <discreteMapping attributeName="GeneNetVal::shape" attributeType="string">
          <discreteMappingEntry attributeValue="compound" value="ELLIPSE"/>
          <discreteMappingEntry attributeValue="map" value="ROUND_RECTANGLE"/>
          <discreteMappingEntry attributeValue="named compound" value="ROUND_RECTANGLE"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="NODE_WIDTH" default="46.0">
        <passthroughMapping attributeName="GeneNetVal::label_width" attributeType="float"/>
      </visualProperty>
      <visualProperty name="NODE_HEIGHT" default="17.0">
        <passthroughMapping attributeName="GeneNetVal::height" attributeType="float"/>
      </visualProperty>
      <visualProperty name="NODE_BORDER_WIDTH" default="0.8">
        <discreteMapping attributeName="GeneNetVal::shape" attributeType="string">
          <discreteMappingEntry attributeValue="box with a hit" value="1.8"/>
          <discreteMappingEntry attributeValue="label" value="0.0"/>
          <discreteMappingEntry attributeValue="complex" value="0.6"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="NODE_BORDER_PAINT" default="#7A8494">
        <discreteMapping attributeName="GeneNetVal::shape" attributeType="string">
          <discreteMappingEntry attributeValue="box with a hit" value="#3D2E00"/>
          <discreteMappingEntry attributeValue="box of the network" value="#8A6A12"/>
          <discreteMappingEntry attributeValue="compound" value="#475467"/>
          <discreteMappingEntry attributeValue="complex" value="#98A2B3"/>
          <discreteMappingEntry attributeValue="map" value="#98A2B3"/>
          <discreteMappingEntry attributeValue="named compound" value="#6FA887"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="NODE_FILL_COLOR" default="#FFFFFF">
        <discreteMapping attributeName="GeneNetVal::shape" attributeType="string">
          <discreteMappingEntry attributeValue="box with a hit" value="#FFC94A"/>
          <discreteMappingEntry attributeValue="box of the network" value="#FFF3CF"/>
          <discreteMappingEntry attributeValue="map" value="#F1F2F4"/>
          <discreteMappingEntry attributeValue="named compound" value="#E3F4EA"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="NODE_TRANSPARENCY" default="255">
        <discreteMapping attributeName="GeneNetVal::shape" attributeType="string">
          <discreteMappingEntry attributeValue="complex" value="0"/>
          <discreteMappingEntry attributeValue="label" value="0"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="NODE_SELECTED_PAINT" default="#FF9BE9"/>
      <visualProperty name="NODE_Z_LOCATION" default="2.0">
        <discreteMapping attributeName="GeneNetVal::shape" attributeType="string">
          <discreteMappingEntry attributeValue="complex" value="0.0"/>
          <discreteMappingEntry attributeValue="map" value="1.0"/>
          <discreteMappingEntry attributeValue="label" value="1.0"/>
          <discreteMappingEntry attributeValue="box of the network" value="3.0"/>
          <discreteMappingEntry attributeValue="box with a hit" value="4.0"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="NODE_LABEL" default="">
        <passthroughMapping attributeName="GeneNetVal::label" attributeType="string"/>
      </visualProperty>
      <visualProperty name="NODE_LABEL_COLOR" default="#475467">
        <discreteMapping attributeName="GeneNetVal::shape" attributeType="string">
          <discreteMappingEntry attributeValue="box with a hit" value="#101828"/>
          <discreteMappingEntry attributeValue="box of the network" value="#101828"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="NODE_LABEL_FONT_FACE" default="Arial,plain,13"/>
      <visualProperty name="NODE_LABEL_FONT_SIZE" default="13">
        <passthroughMapping attributeName="GeneNetVal::font_size" attributeType="integer"/>
      </visualProperty>
      <visualProperty name="NODE_LABEL_WIDTH" default="200.0">
        <passthroughMapping attributeName="GeneNetVal::wrap_width" attributeType="float"/>
      </visualProperty>
      <visualProperty name="NODE_LABEL_POSITION" default="C,C,c,0.00,0.00">
        <passthroughMapping attributeName="GeneNetVal::label_side" attributeType="string"/>
      </visualProperty>
    </node>
    <edge>
      <dependency name="arrowColorMatchesEdge" value="false"/>
      <visualProperty name="EDGE_STROKE_UNSELECTED_PAINT" default="#7A8494">
        <continuousMapping attributeName="GeneNetVal::score" attributeType="float">
          <continuousMappingPoint attrValue="0.0" lesserValue="#B0703C" equalValue="#B0703C" greaterValue="#D4C22E"/>
          <continuousMappingPoint attrValue="0.25" lesserValue="#D4C22E" equalValue="#D4C22E" greaterValue="#D4C22E"/>
          <continuousMappingPoint attrValue="0.3333333333333333" lesserValue="#21A9C9" equalValue="#21A9C9" greaterValue="#21A9C9"/>
          <continuousMappingPoint attrValue="0.5" lesserValue="#1F72CC" equalValue="#1F72CC" greaterValue="#1F72CC"/>
          <continuousMappingPoint attrValue="1.0" lesserValue="#17256B" equalValue="#17256B" greaterValue="#17256B"/>
        </continuousMapping>
      </visualProperty>
      <visualProperty name="EDGE_WIDTH" default="0.9">
        <continuousMapping attributeName="GeneNetVal::score" attributeType="float">
          <continuousMappingPoint attrValue="0.0" lesserValue="0.8" equalValue="0.8" greaterValue="1.0"/>
          <continuousMappingPoint attrValue="0.25" lesserValue="1.0" equalValue="1.0" greaterValue="1.0"/>
          <continuousMappingPoint attrValue="0.3333333333333333" lesserValue="1.25" equalValue="1.25" greaterValue="1.25"/>
          <continuousMappingPoint attrValue="0.5" lesserValue="1.6" equalValue="1.6" greaterValue="1.6"/>
          <continuousMappingPoint attrValue="1.0" lesserValue="2.8" equalValue="2.8" greaterValue="2.8"/>
        </continuousMapping>
      </visualProperty>
      <visualProperty name="EDGE_Z_ORDER" default="1.0">
        <continuousMapping attributeName="GeneNetVal::score" attributeType="float">
          <continuousMappingPoint attrValue="0.0" lesserValue="0.0" equalValue="0.0" greaterValue="2.0"/>
          <continuousMappingPoint attrValue="0.25" lesserValue="2.0" equalValue="2.0" greaterValue="2.0"/>
          <continuousMappingPoint attrValue="0.3333333333333333" lesserValue="3.0" equalValue="3.0" greaterValue="3.0"/>
          <continuousMappingPoint attrValue="0.5" lesserValue="4.0" equalValue="4.0" greaterValue="4.0"/>
          <continuousMappingPoint attrValue="1.0" lesserValue="5.0" equalValue="5.0" greaterValue="5.0"/>
        </continuousMapping>
      </visualProperty>
      <visualProperty name="EDGE_LINE_TYPE" default="SOLID">
        <passthroughMapping attributeName="GeneNetVal::line" attributeType="string"/>
      </visualProperty>
      <visualProperty name="EDGE_BEND" default="">
        <passthroughMapping attributeName="GeneNetVal::bend" attributeType="string"/>
      </visualProperty>
      <visualProperty name="EDGE_CURVED" default="false">
        <discreteMapping attributeName="GeneNetVal::curved" attributeType="boolean">
          <discreteMappingEntry attributeValue="true" value="true"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="EDGE_STACKING_DENSITY" default="0.12"/>
      <visualProperty name="EDGE_STROKE_SELECTED_PAINT" default="#FF00C8"/>
      <visualProperty name="EDGE_TARGET_ARROW_SHAPE" default="NONE">
        <passthroughMapping attributeName="GeneNetVal::arrow" attributeType="string"/>
      </visualProperty>
      <visualProperty name="EDGE_TARGET_ARROW_SIZE" default="4.5">
        <discreteMapping attributeName="GeneNetVal::arrow" attributeType="string">
          <discreteMappingEntry attributeValue="T" value="6.0"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="EDGE_TARGET_ARROW_UNSELECTED_PAINT" default="#5B6575"/>
      <visualProperty name="EDGE_TARGET_ARROW_SELECTED_PAINT" default="#FF00C8"/>
      <visualProperty name="EDGE_SOURCE_ARROW_SIZE" default="9.0"/>
      <visualProperty name="EDGE_LABEL" default="">
        <passthroughMapping attributeName="GeneNetVal::mark" attributeType="string"/>
      </visualProperty>
      <visualProperty name="EDGE_LABEL_COLOR" default="#5B6575">
        <discreteMapping attributeName="interaction" attributeType="string">
          <discreteMappingEntry attributeValue="your edge" value="#17256B"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="EDGE_LABEL_FONT_FACE" default="Arial,plain,8">
        <discreteMapping attributeName="interaction" attributeType="string">
          <discreteMappingEntry attributeValue="your edge" value="Arial.bold,bold,11"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="EDGE_LABEL_FONT_SIZE" default="8">
        <discreteMapping attributeName="interaction" attributeType="string">
          <discreteMappingEntry attributeValue="your edge" value="11"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="EDGE_LABEL_POSITION" default="C,S,c,0.00,0.00">
        <discreteMapping attributeName="interaction" attributeType="string">
          <discreteMappingEntry attributeValue="your edge" value="C,C,c,0.00,0.00"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="EDGE_LABEL_BACKGROUND_SHAPE" default="NONE">
        <discreteMapping attributeName="interaction" attributeType="string">
          <discreteMappingEntry attributeValue="your edge" value="ROUND_RECTANGLE"/>
        </discreteMapping>
      </visualProperty>
      <visualProperty name="EDGE_LABEL_BACKGROUND_COLOR" default="#FFFFFF"/>
    </edge>
  </visualStyle>
</vizmap>
