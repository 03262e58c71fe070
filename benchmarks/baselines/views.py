from typing import Any

from django.urls import path
from rest_framework import pagination, serializers, viewsets

from annexes import fields, models


class BaseSerializer(serializers.ModelSerializer):  # type: ignore[type-arg]
    def build_standard_field(self, field_name: str, model_field: Any) -> Any:
        if isinstance(model_field, fields.Nested):
            return serializers.ReadOnlyField, {}
        return super().build_standard_field(field_name, model_field)


class LoadSerializer(BaseSerializer):
    class Meta:
        model = models.MountLoad
        exclude = ["id", "owner", "position"]


class MountSerializer(BaseSerializer):
    loads = LoadSerializer(many=True)

    class Meta:
        model = models.Mount
        exclude = ["owner", "position"]


class SensorSerializer(BaseSerializer):
    class Meta:
        model = models.ShipSensor
        exclude = ["id", "owner", "position"]


class AirGroupSerializer(BaseSerializer):
    class Meta:
        model = models.AirGroupEntry
        exclude = ["id", "owner", "position"]


class ShipSerializer(BaseSerializer):
    mounts = MountSerializer(many=True)
    sensors = SensorSerializer(many=True)
    air_group = AirGroupSerializer(many=True)

    class Meta:
        model = models.Ship
        fields = "__all__"


class ShipPagination(pagination.CursorPagination):
    page_size, ordering = 100, "key"


class Ships(viewsets.ReadOnlyModelViewSet):  # type: ignore[type-arg]
    queryset = models.Ship.objects.prefetch_related("mounts__loads", "sensors", "air_group")
    serializer_class = ShipSerializer
    pagination_class = ShipPagination


urlpatterns = [
    path("drf/<str:pk>/", Ships.as_view({"get": "retrieve"})),
    path("drf/", Ships.as_view({"get": "list"})),
]
