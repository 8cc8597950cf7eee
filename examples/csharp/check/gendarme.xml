<!-- Gendarme's rules, less those that a binding breaks by mirroring C: public fields, constants and
     P/Invokes, large structs, and the header's own names. -->
<gendarme>
  <ruleset name="default">
    <rules include="*" from="Gendarme.Rules.BadPractice.dll"
           exclude="AvoidVisibleConstantFieldRule | PreferSafeHandleRule" />
    <rules include="*" from="Gendarme.Rules.Concurrency.dll" />
    <rules include="*" from="Gendarme.Rules.Correctness.dll" />
    <rules include="*" from="Gendarme.Rules.Exceptions.dll" />
    <rules include="*" from="Gendarme.Rules.Interoperability.dll"
           exclude="PInvokeShouldNotBeVisibleRule | CentralizePInvokesIntoNativeMethodsTypeRule" />
    <rules include="*" from="Gendarme.Rules.Maintainability.dll" />
    <rules include="*" from="Gendarme.Rules.Naming.dll"
           exclude="DoNotUseReservedInEnumValueNamesRule | UseSingularNameInEnumsUnlessAreFlagsRule" />
    <rules include="*" from="Gendarme.Rules.Performance.dll"
           exclude="AvoidLargeStructureRule | OverrideValueTypeDefaultsRule | AvoidRepetitiveCallsToPropertiesRule" />
    <rules include="*" from="Gendarme.Rules.Portability.dll" />
  </ruleset>
</gendarme>
